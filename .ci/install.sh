# Installs the packaged crate outside the checkout, into $1, and runs every family with no file beside it.
set -euo pipefail
root=$1
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cargo package --locked --no-verify --allow-dirty --quiet --target-dir "$work/target"
# A package carries fixed old dates, with which cargo would take an earlier build as up to date; -m drops them.
tar -xmzf "$work"/target/package/outwit-*.crate -C "$work"
cargo install --locked --force --path "$work"/outwit-* --root "$root" --target-dir "$PWD/target"
mkdir "$work/empty"
cd "$work/empty"
for command in "market play -s 1" "market loops --report loop.html" "rps match evolved reader --games 5 -s 1" \
  "wonders cards" "puzzle search"; do
  "$root/bin/outwit" $command >printed
  test -s printed
  echo "outwit $command: runs"
done
printf 'item,buy,sell\nIron,10,8\n' | "$root/bin/outwit" economy check - | grep '^Clean'
