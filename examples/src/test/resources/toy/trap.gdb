(gdb) run
2	  return whole / parts;
(gdb) backtrace
#0  share (whole=12, parts=0) at trap.toy:2
#1  main () at trap.toy:6
