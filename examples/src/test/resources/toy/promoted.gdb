(gdb) break 29
(gdb) run
29	  print x / 2 + größe * calls;
(gdb) print x
$1 = -7
(gdb) continue
6
3
