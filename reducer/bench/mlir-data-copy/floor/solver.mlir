func.func private @f()
func.func @g() {
  call @f() : () -> ()
  return
}
