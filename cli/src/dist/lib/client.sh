# shellcheck shell=sh disable=SC2154
# Hands a call to a running server. A call that uses no standard stream starts no process.
#
# The server has numbered slots. Whoever makes the file N.call, which holds the command line, has
# slot N, and talks to the server in lines through the FIFOs N.in and N.out. Each side learns of the
# other's death by the end of its FIFO. The standard streams never leave this process: the server
# asks for them to be copied from or to N.data, so offsets, sockets and job control work as ever.

# Exits with the call's status, or returns if the call must run on its own. Uses descriptors 7 to 9.
call_server() {
  read -r server_pid slots <"$server_folder/current" || return
  case $server_pid$slots in *[!0-9]* | '') return ;; esac
  slot_folder=$server_folder/$server_pid
  [ -O "${server_folder%/*}" ] && [ -O "$server_folder" ] &&
    [ -O "$slot_folder" ] && [ ! -h "$slot_folder" ] &&
    [ -O "/proc/$server_pid" ] && [ -z "$BITLOOM_CLASSPATH" ] && command -v dd >/dev/null &&
    [ -e /proc/self/fd/0 ] && [ -e /proc/self/fd/1 ] && [ -e /proc/self/fd/2 ] || return
  find_setting
  claim_slot "$$" "$terminals" "$jar" "$java" "$locale" "$given" "$@" 2>/dev/null || return
  # Opening a FIFO to read waits for a writer, so this process is one for a moment.
  { command exec 9<>"$slot.out" && command exec 8<"$slot.out" 9<>"$slot.in"; } 2>/dev/null || return

  echo go >&9
  copier=
  trap 'cancel_call 129' HUP
  trap 'cancel_call 130' INT
  trap 'cancel_call 143' TERM
  obey_server
  trap - HUP INT TERM
}

claim_slot() {
  tries=0
  set -C
  while [ "$tries" -lt "$slots" ]; do
    slot=$slot_folder/$((($$ + tries) % slots))
    printf '%s\0' "$@" >"$slot.call" && break
    tries=$((tries + 1))
  done
  set +C
  [ "$tries" -lt "$slots" ]
}

obey_server() {
  has_begun=
  while read -r order number <&8; do
    case $order in
      exit) exit "$number" ;;
      alone) return ;;
      begun) has_begun=yes ;;
      # The copy becomes standard input, in case the call has to run on its own after all. It is
      # opened first, since a dead server's files may be deleted before the input ends.
      stdin) { copy >"$slot.data" && exec <&7; } 2>/dev/null 7<"$slot.data" ;;
      stdout) copy if="$slot.data" ;;
      stderr) copy if="$slot.data" >&2 ;;
      size) { stty size </dev/tty >"$slot.data"; } 2>/dev/null ;;
    esac
    copy_status=$?
    [ "$order" = begun ] || echo "$copy_status" >&9
  done
  discard_drafts
  # What was written may be an input, or have been read by now, so it cannot be done twice.
  [ -z "$has_begun" ] || fail "the server was killed or ran out of memory after this call had \
begun to write; each file is either finished or untouched"
}

# In the background, since a shell takes no signal while it waits for the foreground. cat will not
# do: between files it may not lock the offset, and so overwrite what other jobs add to the same log.
copy() {
  { become_copier "$@" <&7 7<&- 8<&- & } 7<&0
  copier=$!
  wait "$copier"
  copy_status=$? copier=
  return "$copy_status"
}

# The server ends a copier that outlives its caller. It cannot see the caller go before it has been
# told of the copier, which has the FIFO open until then.
become_copier() {
  read -r copier _ </proc/self/stat && echo "copier $copier" >&9
  exec dd bs=128k status=none "$@" 9>&- 2>"$slot.error"
}

# Once the server has answered, it changes no more files for this call. A suspended one never does.
cancel_call() {
  trap - HUP INT TERM
  [ -z "$copier" ] || kill "$copier" 2>/dev/null
  echo cancel >&9
  timeout 3 grep -q 'cancelled$' <&8 2>/dev/null || discard_drafts
  exit "$1"
}

discard_drafts() {
  [ ! -s "$slot.drafts" ] || xargs -0 rm -f -- <"$slot.drafts"
}
