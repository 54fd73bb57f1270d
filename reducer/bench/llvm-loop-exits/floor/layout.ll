$_ZN6Layout5placeEv = comdat any
define void @f() personality i8* null {
  br label %B
A:
  ret void
B:
  invoke void @g()
  to label %D unwind label %C
C:
  %a = landingpad i8*
  cleanup
  ret void
D:
  br i1 false, label %A, label %B
}
declare void @g()
