#!/bin/sh
# Makes the brief's ./project: the settings and the imported world, followed by project.sh.
# build.sh OUTWIT LEVEL PROJECT WORLD [FLAG OF IMPORT]...
set -eu
outwit=$(command -v "$1") || { echo "error: cannot find $1" >&2; exit 2; }
case $outwit in /*) ;; *) outwit=$PWD/$outwit ;; esac
level=$2 project=$3 folder=$4
shift 3

# The teddies that each achievement asks for. They are seated in turn.
case $level in
0) players=random ;;
1) players=explorer ;;
2 | 3) players=positional,random ;;
4) players=loop,greedy ;;
5) players=loop,positional,random ;;
*) echo "error: LEVEL must be from 0 to 5" >&2; exit 2 ;;
esac

world=$("$outwit" market import --brief-limits --json "$@")
quoted() { printf "'%s'" "$(printf %s "$1" | sed "s/'/'\\\\''/g")"; }
{
    printf '#!/bin/sh\n# Made by make: do not edit.\n'
    printf 'outwit=%s\nlevel=%s\nplayers=%s\nworld=%s\n' "$(quoted "$outwit")" "$level" "$players" "$(quoted "$world")"
    cat "$(dirname "$0")/project.sh"
} >"$project.new"
chmod +x "$project.new"
mv "$project.new" "$project"
echo "Built $project: level $level, with the world of $folder."
