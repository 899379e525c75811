# shellcheck shell=sh disable=SC2154
# Starts the JVM, for both ./bitloom and an installed bin/bitloom. They call `try_server` and then
# `launch`, having set:
#
#   lib      the folder of this script
#   jar      bitloom's jar
#   samples  a folder of modules to rehearse on
#   cache    a folder for this jar's class-data archives, which need not exist or be writable
#   sources  for `server`, what the jar is built from, one path on each line, or nothing
#
# BITLOOM_OPTS adds JVM options, which win over the ones chosen here, and BITLOOM_CLASSPATH adds
# jars with custom passes. Every process and subshell delays every run, so few are started.

fail() {
  printf 'bitloom: error: %s\n' "$1" >&2
  exit 1
}

# Sets java to an absolute path.
find_java() {
  folders=${JAVA_HOME:+$JAVA_HOME/bin}
  folders=${folders:-$PATH}:
  while [ -n "$folders" ]; do
    java=${folders%%:*} folders=${folders#*:}
    case $java in /*) java=$java/java ;; *) java=$PWD/$java/java ;; esac
    [ -f "$java" ] && [ -x "$java" ] && return
  done
  fail "Java 17 or later is needed; set JAVA_HOME or PATH"
}

# Succeeds if the folder is now there and writable. Others may not write to the folders that it
# makes, since the server's folder may come to lie in one.
make_folder() {
  nearest=$1
  until [ -z "$nearest" ] || [ -e "$nearest" ]; do nearest=${nearest%/*}; done
  [ -w "${nearest:-/}" ] && (umask go-w && mkdir -p "$1") 2>/dev/null
}

# Holds a lock file until the calling subshell ends. Fails if a live process holds it.
lock() {
  lock_file=$1 owner=
  if [ -e "$lock_file" ]; then
    read -r owner <"$lock_file"
    [ "$owner" != $$ ] && kill -0 "$owner" && return 1
    rm -f "$lock_file"
  fi
  (set -C && echo $$ >"$lock_file") || return 1
  trap 'rm -f "$lock_file"' EXIT
  trap 'exit 1' HUP INT TERM
} 2>/dev/null

# A stamp has the date of the JVM that tried to make the archive, and the path of the jar.
is_archived() {
  [ -f "$1" ] && [ ! "$java" -nt "$1" ] && [ ! "$java" -ot "$1" ] &&
    IFS= read -r archived_jar <"$1" && [ "$archived_jar" = "$jar" ]
}

# Fails for a version manager's shim, which may run another JDK next time without changing itself.
is_jdk_launcher() {
  java_home=$("$java" -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java\.home = //p')
  [ "$java" -ef "$java_home/bin/java" ]
}

# From JDK 25 on: a cache of classes that are already linked, with profiles of their methods.
# An older JDK dies of the option that names it.
make_aot_cache() {
  is_jdk_launcher && "$java" -XX:+UseSerialGC -XX:AOTCacheOutput="$aot_cache.new" \
    -cp "$jar" dev.bitloom.cli.TrainingRun "$samples" && mv -f "$aot_cache.new" "$aot_cache"
}

# The jar is on the boot class path because JDK 17 archives nothing from a class path with a space.
make_class_archive() {
  "$java" -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$archive.list" \
    -Xbootclasspath/a:"$jar" -cp "$jar" dev.bitloom.cli.TrainingRun "$samples" &&
    "$java" -Xshare:dump -XX:SharedClassListFile="$archive.list" \
      -XX:SharedArchiveFile="$archive.new" -Xbootclasspath/a:"$jar" &&
    mv -f "$archive.new" "$archive"
}

make_archive() (
  lock "$archive.lock" || exit 1
  is_archived "$stamp" && exit 0
  rm -f "$stamp" "$archive" "$aot_cache"
  # A file system that rounds dates would have every run make the archive again.
  printf '%s\n' "$jar" >"$stamp.new" && touch -r "$java" "$stamp.new" &&
    is_archived "$stamp.new" || exit 1
  make_aot_cache || make_class_archive
  rm -f "$archive.list" "$archive.new" "$aot_cache.new" "$aot_cache.new.config"
  mv -f "$stamp.new" "$stamp"
) </dev/null >/dev/null 2>&1

# Sets aot_cache or else archive to this JVM's file of that kind, which halves start-up. Both are
# empty if there is none and none can be made now.
find_archive() {
  aot_cache=$cache$java/classes.aot archive=$cache$java/classes.jsa stamp=$cache$java/stamp
  # To the JVM, a colon separates two archives.
  case $cache in *:* | [!/]* | '') aot_cache='' archive='' && return ;; esac
  is_archived "$stamp" || { make_folder "$cache$java" && make_archive; } || aot_cache='' archive=''
  [ -f "$archive" ] || archive=
  [ -f "$aot_cache" ] || aot_cache=
  # The JVM refuses an AOT cache beside any option for sharing.
  case $given in *-Xshare* | *SharedArchiveFile* | *AOT*) aot_cache= ;; esac
}

# Sets kilobytes to the size of the inputs that the arguments name, and above 4 MB counts the files.
measure() {
  # The first word is the command, though a folder may have its name.
  [ $# -eq 0 ] || shift
  kilobytes=0 files=0 count=$# previous=
  for word; do
    case $previous in -o | --output | --report) ;; *) [ -e "$word" ] && set -- "$@" "$word" ;; esac
    previous=$word
  done
  shift "$count"
  [ $# -eq 0 ] && return
  # One walk gives both: a line for each file, and then the total.
  set -f
  IFS='
'
  # shellcheck disable=SC2046 # One word for each line.
  set -- $(du -akcH -- "$@" 2>/dev/null)
  unset IFS
  set +f
  [ $# -eq 0 ] && return
  count=$(($# - 1))
  shift "$count"
  kilobytes=0${1%%[!0-9]*}
  [ "$kilobytes" -le 4000 ] || files=$count
}

# Sets options to the JVM options that suit bitloom's arguments.
choose_options() {
  measure "$@"
  options="-Xlog:disable -XX:-UsePerfData"
  is_long=
  [ "$kilobytes" -lt 2000000 ] && [ "$1" != fuzz ] || is_long=yes
  case " $* " in ' server '* | *' --persistent_worker '*)
    is_long=yes
    # Calls share the heap and the classes, so none can be trusted once one has run out of memory.
    options="$options -XX:+ExitOnOutOfMemoryError -XX:-OmitStackTraceInFastThrow"
    # Code that waits for the optimizing compiler runs slowly, as it counts its branches. So that
    # compiler inlines less, and no more code starts counting while it is behind.
    options="$options -XX:FreqInlineSize=80 -XX:InlineSmallCode=800 -XX:MaxInlineLevel=6"
    options="$options -XX:Tier3DelayOn=2 -XX:Tier3DelayOff=1"
    ;;
  esac
  collector=-XX:+UseSerialGC
  if [ "$kilobytes" -gt 1000 ] || [ -n "$is_long" ]; then
    collector=-XX:+UseParallelGC
    [ -d /sys/kernel/mm/transparent_hugepage ] && options="$options -XX:+UseTransparentHugePages"
  fi
  # Profiling for the optimizing compiler, and running it, cost more than all but long jobs get back.
  if [ -z "$is_long" ]; then
    # A module's long loops run once, so they are compiled while they run, and early.
    options="$options -XX:TieredStopAtLevel=1 -XX:Tier3BackEdgeThreshold=5000"
    # Deeper inlining takes longer to compile, and runs no faster.
    options="$options -XX:C1MaxInlineLevel=3"
  fi
  # A second collector, or a heap that starts above its limit, is an error rather than an override.
  case $given in *-XX:+Use*GC\ *) ;; *) options="$options $collector" ;; esac
  case $given in
    *-Xmn* | *NewSize* | *NewRatio*) ;;
    # In a tight heap the module needs the old generation, or each collection becomes a full one.
    *-Xmx* | *MaxHeapSize*) options="$options -XX:NewRatio=7" ;;
  esac
  case $given in *-Xm[nsx]* | *RAM* | *HeapSize*) return ;; esac
  # The heap grows only if collections take a tenth of the time, since fresh memory is slow too.
  options="$options -XX:MaxRAMPercentage=75 -XX:GCTimeRatio=9"
  if [ "$1" = server ]; then
    # Its calls may bring large modules, and a call's small objects die by its second collection.
    options="$options -XX:InitialRAMPercentage=8 -XX:MaxTenuringThreshold=1"
  elif [ $((files)) -gt 0 ] && { [ "$1" = link ] || [ "$kilobytes" -gt $((files * 200)) ]; }; then
    # A large module should be copied once at most, and the heap should not grow by full collections.
    options="$options -XX:InitialRAMPercentage=8 -XX:MaxTenuringThreshold=0"
    # For one module, a young generation that is used again costs less than fresh memory.
    case $given in *NewSize* | *NewRatio*) ;; *) [ $((files)) -gt 1 ] || options="$options -Xmn64m" ;; esac
  fi
}

# Sets given to the JVM options that the user chose, with those in files, each before a space.
find_given_options() {
  given=
  set -f
  for word in $BITLOOM_OPTS $JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS $_JAVA_OPTIONS; do
    case $word in
      @*) word=$(sed 's/#.*//' "${word#@}" 2>/dev/null | tr -s "[:space:]\"'" ' ') ;;
      -XX:VMOptionsFile=*) word=$(tr -s '[:space:]' ' ' <"${word#*=}") ;;
      -XX:Flags=*) word=$(sed 's/^/-XX:/' "${word#*=}" | tr -s '[:space:]' ' ') ;;
    esac
    given="$given$word "
  done
  set +f
}

# In the C locale, which stands in for any that is not installed, Java cannot open a file whose name
# is not ASCII.
choose_locale() {
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) ;;
    *.[Uu][Tt][Ff]*8) [ -d /usr/lib/locale/C.utf8 ] || is_locale_ascii || return 0 ;;
    *) is_locale_ascii || return 0 ;;
  esac
  export LC_ALL=C.UTF-8
}

is_locale_ascii() {
  case $(locale charmap 2>/dev/null) in ANSI_X3.4-1968 | *ASCII) ;; *) return 1 ;; esac
}

# Sets what the JVM must be told, or be started with.
find_setting() {
  find_given_options
  find_java
  choose_locale
  locale=${LC_ALL:-$LANG,$LC_CTYPE,$LC_MESSAGES}
  terminals=
  [ -t 0 ] && terminals=0
  [ -t 1 ] && terminals=${terminals}1
  [ -t 2 ] && terminals=${terminals}2
}

# Returns only if no server has served the call.
try_server() {
  server_folder=${XDG_CACHE_HOME:-${HOME:+$HOME/.cache}}
  server_folder=${XDG_RUNTIME_DIR:-$server_folder}
  case $server_folder in /*) server_folder=$server_folder/bitloom/server ;; *) server_folder= ;; esac
  [ -n "$server_folder" ] && [ -f "$server_folder/current" ] && [ -O "$server_folder/current" ] || return
  # shellcheck source=cli/src/dist/lib/client.sh
  . "$lib/client.sh"
  # The redirections make the shell put back what the caller had there.
  call_server "$@" 8</dev/null 9</dev/null
}

launch() {
  find_setting
  find_archive
  choose_options "$@"

  subcommand=$1
  set -- -cp "$jar${BITLOOM_CLASSPATH:+:$BITLOOM_CLASSPATH}" dev.bitloom.cli.Main "$@"
  [ "$subcommand" != server ] ||
    set -- -Dbitloom.server.folder="$server_folder" -Dbitloom.server.jar="$jar" \
      -Dbitloom.server.java="$java" -Dbitloom.server.locale="$locale" \
      -Dbitloom.server.options="$given" -Dbitloom.server.samples="$samples" \
      -Dbitloom.server.sources="$sources" "$@"
  case " $* " in
    # Classes on the boot class path cannot see Z3's jar.
    *-prove\ *) aot_cache='' archive='' ;;
    *) [ -n "$aot_cache" ] || set -- -Xbootclasspath/a:"$jar" "$@" ;;
  esac
  set -f
  # shellcheck disable=SC2086 # Both variables hold several options.
  exec "$java" $options ${aot_cache:+"-XX:AOTCache=$aot_cache"} ${archive:+"-XX:SharedArchiveFile=$archive"} \
    -Dbitloom.terminals="$terminals" $BITLOOM_OPTS "$@"
}
