# Sourced by run and full.

export CI=true TEST_DATABASE=local

step() { printf '\n== [%d s] %s\n' $SECONDS "$*"; "$@"; }

# Runs two lists of steps at once, for those that leave a core idle. The second's output follows the first's.
side_by_side() {
  local log first=0 second=0
  log=$(mktemp)
  "$2" >"$log" 2>&1 &
  local later=$!
  "$1" &
  wait $! || first=$?
  wait $later || second=$?
  cat "$log"
  rm "$log"
  ((first == 0 && second == 0))
}

# The fault tests mostly wait, and must not be held up when they do not. So a check beside them takes only the time that they
# leave, and belongs there only if being slowed down does not fail it.
in_spare_time() { step nice -n 19 "$@"; }
