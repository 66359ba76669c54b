# A solution that reads a judge's input, with the mistake that `-v mistake=NAME` names.
{ for (i = 1; i <= NF; i++) word[++words] = $i }

function neighbour(y, x) {
    if (mistake == "wraps") { y = (y + rows) % rows; x = (x + columns) % columns }
    if (mistake == "negative") { if (y < 0) y += rows; if (x < 0) x += columns }
    if (y < 0 || x < 0 || y >= rows || x >= columns) return 0
    return cell[y * columns + x]
}

END {
    rows = word[1]; columns = word[2]; cells = rows * columns
    for (i = 0; i < cells; i++) cell[i] = word[3 + i]
    k = word[3 + cells] + (mistake == "many") - (mistake == "few")
    if (mistake == "crashes" && rows > 2 && k > 1) { print "out of range" > "/dev/stderr"; exit 7 }
    while (k-- > 0) {
        for (i = 0; i < cells; i++) {
            count = 0
            for (dy = -1; dy <= 1; dy++) for (dx = -1; dx <= 1; dx++) {
                if (!dx && !dy && mistake != "itself" || dx && dy && mistake == "four") continue
                count += neighbour(int(i / columns) + dy, i % columns + dx)
            }
            if (count > 8) exit 1
            new[i] = word[5 + cells + count] == "alive" && !(mistake == "odd" && count == 6)
            if (mistake == "place") cell[i] = new[i]
        }
        for (i = 0; i < cells; i++) cell[i] = new[i]
    }
    for (i = 0; i < cells; i++) printf "%d%s", cell[i], (i + 1) % columns ? " " : "\n"
}
