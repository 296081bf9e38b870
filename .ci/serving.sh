# Sourced by the checks that need a running service. Gives them $scratch, a folder that is deleted at exit.

scratch=$(mktemp -d)
server=
trap 'stop_serving; rm -rf "$scratch"' EXIT
unset DATABASE_URL FOURFOLD_URL HOST
export FOURFOLD_DATA_DIR=$scratch/data

# serve COMMAND...: runs it on $port, or else on a free one, until stop_serving, and sets $url.
serve() {
  : >"$scratch/serve.log"
  PORT=${port:-0} "$@" >"$scratch/serve.log" 2>&1 </dev/null &
  server=$!
  for _ in $(seq 600); do
    url=$(sed -n 's/^Fourfold is serving at //p' "$scratch/serve.log")
    [ -z "$url" ] || return 0
    kill -0 "$server" 2>/dev/null || break
    sleep 0.2
  done
  cat "$scratch/serve.log"
  return 1
}

stop_serving() {
  [ -n "$server" ] || return 0
  kill -TERM "$server" 2>/dev/null || true
  wait "$server" || true
  server=
}

# prints TEXT: copies its input, and fails unless TEXT is in it.
prints() {
  local output
  output=$(cat)
  printf '%s\n' "$output"
  [[ $output == *"$1"* ]] || { echo "Expected to see: $1" && return 1; }
}

# blocks LANGUAGE PAGE...: prints those blocks, with the place of each example before it, as a command or as its output.
blocks() {
  awk -v wanted='```'"$1" '
    $0 == "```sh" { print (wanted == $0 ? "echo " : "") "@ " FILENAME ":" FNR }
    /^```/ { inside = $0 == wanted; next }
    inside' "${@:2}"
}

# The pages share one shell, as they do for a reader. An example that waits for ever is cut off.
run_examples() {
  blocks sh "$@" |
    sed "/ npm start\$/d; / npm run dev\$/d; s#http://127.0.0.1:3000#$url#; s#/tmp/fourfold-[a-z]*#$FOURFOLD_DATA_DIR#" >"$scratch/examples.sh"
  timeout 900 bash -euo pipefail "$scratch/examples.sh" </dev/null 2>&1 |
    diff -u -F '^@ ' --label shown --label printed <(blocks text "$@") -
}
