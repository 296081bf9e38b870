# Sourced by the checks that need a running service. Gives them $scratch, a folder that is deleted at exit.

scratch=$(mktemp -d)
server=
trap 'stop_serving; rm -rf "$scratch"' EXIT
unset DATABASE_URL FOURFOLD_URL HOST
export FOURFOLD_DATA_DIR=$scratch/data

# serve COMMAND...: runs it on a free port until stop_serving, and sets $url.
serve() {
  : >"$scratch/serve.log"
  PORT=0 "$@" >"$scratch/serve.log" 2>&1 </dev/null &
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
