define void @f() personality i8* null {
  br label %B
A:
  ret void
B:
  invoke void @g()
      to label %C unwind label %D
C:
  br i1 false, label %A, label %B
D:
  %a = landingpad i8*
      cleanup
  ret void
}
declare void @g()
