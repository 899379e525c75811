(gdb) break main
(gdb) run
23	  var größe = gcd(48, 18);
(gdb) step
5	  calls = calls + 1;
(gdb) info args
a = 48
b = 18
(gdb) next
6	  while b != 0 {
(gdb) print calls
$1 = 1
(gdb) next
7	    var rest = a % b;
(gdb) next
8	    a = b;
(gdb) info locals
rest = 12
(gdb) next
9	    b = rest;
(gdb) next
10	  }
(gdb) next
6	  while b != 0 {
(gdb) info args
a = 18
b = 12
(gdb) advance 11
11	  return a;
(gdb) print a
$2 = 6
(gdb) break 16
(gdb) continue
16	    return 1;
(gdb) backtrace
#0  factorial (n=1) at gcd.toy:16
#1  factorial (n=2) at gcd.toy:18
#2  factorial (n=3) at gcd.toy:18
#3  main () at gcd.toy:26
(gdb) break 27
(gdb) continue
27	    print x;
(gdb) info locals
x = 6
größe = 6
x = -7
(gdb) next
29	  print x / 2 + größe * calls;
(gdb) info locals
größe = 6
x = -7
(gdb) whatis gcd
type = int (int, int)
(gdb) continue
6
3
(gdb) print $_exitcode
$3 = 0
