# Plays one game. build.sh sets outwit, level, players and world above this line.
usage="Usage: $0 [-n TEDDIES (1 to 20; 2)] [-m TIME (1000)] [-s SEED (random)] [-v] [-- FLAGS OF outwit market play]"
teddies=2 time=1000 seed= verbose=
# outwit advises --seed N to repeat a run, so that is read as -s N.
own=yes
for word; do
    shift
    case $own:$word in
    yes:--) own=no ;;
    yes:--seed) word=-s ;;
    yes:--seed=?*) word=-s${word#--seed=} ;;
    esac
    set -- "$@" "$word"
done
while getopts n:m:s:vh flag; do
    case $flag in
    n) teddies=$OPTARG ;;
    m) time=$OPTARG ;;
    s) seed=--seed=$OPTARG ;;
    v) verbose=--verbose ;;
    h) echo "$usage"; exit 0 ;;
    *) echo "$usage" >&2; exit 2 ;;
    esac
done
shift $((OPTIND - 1))
case ${1--} in -*) ;; *) echo "$usage" >&2; exit 2 ;; esac

# No more strategies than seats.
case $teddies in 1 | 2) players=$(echo "$players" | cut -d, -f"1-$teddies") ;; esac
printf '%s\n' "$world" |
    "$outwit" market play - --level "$level" --players "$players" -n "$teddies" -m "$time" ${seed:+"$seed"} $verbose "$@"
