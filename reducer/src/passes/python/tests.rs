use crate::passes::testing::{accepts, all_have_examples, results};

#[track_caller]
fn check_files(pass: &str, files: &[(&str, &str)], crash: &str, after: &str) {
    let results = results(pass, files, crash);
    assert!(results.iter().any(|result| result == after), "{results:#?}");
    if files[0].0.ends_with(".py") {
        accepts(&["python3", "-Sc", "import sys; compile(sys.stdin.buffer.read(), 'a.py', 'exec')"], after);
    }
}

#[track_caller]
fn check(pass: &str, before: &str, after: &str) {
    check_files(pass, &[("a.py", before)], "", after);
}

#[test]
fn an_emptied_block_gets_a_pass() {
    check("statements", "if a:\n\tf()\ng()\n", "if a:\n\tpass\ng()\n");
    check("statements", "if a:\r\n  f()\r\ng()", "if a:\r\n  pass\r\ng()");
}

#[test]
fn what_nothing_needs_goes() {
    check("statements", "a = 1\na = f()\ng(a)\n", "a = f()\ng(a)\n");
    check("sweep", "import a, b\nimport c\ndef f(): g()\ndef g(): c\nx = 1\na.h()\n", "import a, b\na.h()\n");
    check("statements", "import m\ndef f(x):\n  y = m.g(x)\n  h(y)\n  k()\nf(1)\n", "def f(x):\n  k()\nf(1)\n");
}

#[test]
fn what_follows_the_traceback_goes() {
    let crash = "  File \"a.py\", line 6, in <module>\n  File \"a.py\", line 2, in f\n";
    check_files(
        "after-crash",
        &[("a.py", "def f():\n  a()\n  b()\n  c()\nd()\nf()\n")],
        crash,
        "def f():\n  a()\nd()\nf()\n",
    );
}

#[test]
fn a_loop_becomes_its_first_turn_and_strings_keep_their_lines() {
    check(
        "control-flow",
        "for i in range(9):\n\tif i:\n\t\tbreak\n\tf('''a\n\tb''')\n",
        "i = 0\nif i:\n\tpass\nf('''a\n\tb''')\n",
    );
    check("control-flow", "with a() as b:\n  f(b)\n", "b = a()\nf(b)\n");
}

#[test]
fn a_parameter_goes_with_its_arguments_and_signature_entries() {
    check("parameters", "def f(a, b): g(b)\nf(1, b=h())\n", "def f( b): g(b)\nf( b=h())\n");
    let kernel = "@jit\ndef k(p, N: const): f(p, N)\nbuild(k, {'p': '*i32'}, dict(N=4))\n";
    check("used-parameters", kernel, "@jit\ndef k(p, ): f(p, 4)\nbuild(k, {'p': '*i32'}, dict())\n");
}

#[test]
fn a_helper_is_inlined_without_capturing_names() {
    check(
        "inline-calls",
        "def f(a, *r):\n  b = g(a, *r)\n  return b + 1\ndef h(b):\n    x(f(b, 2) * b)\nh(1)\nh(2)\n",
        "def h(b):\n    r = (2, )\n    b2 = g(b, *r)\n    x((b2 + 1) * b)\nh(1)\nh(2)\n",
    );
}

#[test]
fn a_module_becomes_a_plain_class() {
    check(
        "modules",
        "import n\nclass A(n.Module):\n  def __init__(self):\n    super().__init__()\n    self.a = n.L(1)\n  def forward(self): 1\nA().cuda()()\n",
        "import n\nclass A:\n  def __init__(self):\n    pass\n    self.a = n.L(1).cuda()\n  def __call__(self): 1\nA()()\n",
    );
}

#[test]
fn a_class_with_one_instance_dissolves() {
    check(
        "classes",
        "import m\n@d\nclass A:\n\tdef __init__(self, n):\n\t\tself.n = m.x(n)\n\t@k\n\tdef f(self):\n\t\tg(self.n)\nA(1).f()\n",
        "import m\ndef init2( n):\n\tglobal n2\n\tn2 = m.x(n)\n@k\ndef f():\n\tg(n2)\ninit2(1)\nf()\n",
    );
    check("classes", "class C:\n  n: int = 1\nf(C(n=2).n)\n", "n = 2\nf(n)\n");
    check(
        "classes",
        "class C:\n  def __init__(self, o):\n    self.n = o.n\n  def __call__(self):\n    f(self.n)\nC(x)()\n",
        "def init2( o):\n  global n\n  n = o.n\ndef call2():\n  f(n)\ninit2(x)\ncall2()\n",
    );
}

#[test]
fn values_move_to_their_uses() {
    check("propagate", "n = a + 1\nf(n * 2)\n", "f((a + 1) * 2)\n");
    check("propagate", "p = f()\np = g(p)\nh(p)\n", "p = g(f())\nh(p)\n");
    check("propagate", "t = (a, b + 1)\nf(t[0], t[1] * 2)\n", "f(a, (b + 1) * 2)\n");
    check("unpack", "a, b = x, y\nf(a, b)\n", "a = x\nb = y\nf(a, b)\n");
    check("fold", "f({'a': 1, 'b': 2}['b'])\n", "f(2)\n");
}

#[test]
fn shapes_lose_a_dimension_together() {
    check("dimensions", "f(a[:, None], b[None, :], c[0])\n", "f(a, b, c[0])\n");
    check("dimensions", "f(shape=(a, b), order=(1, 0))\n", "f(shape=[b], order=[0])\n");
    check("dimensions", "f((a, b), (0, 1))\ng((0, 1))\n", "f([b], [0])\ng([1])\n");
}

#[test]
fn a_local_module_is_inlined() {
    let files = [("a.py", "import lib\nlib.f()\n"), ("lib.py", "def f():\n  g()\n")];
    check_files("inline-modules", &files, "", "def f():\n  g()\nf()\n");
}

#[test]
fn a_renamed_parameter_keeps_its_signature_entry() {
    check("rename", "def k(size): f(size)\nb(k, {'size': 1})\n", "def k(a): f(a)\nb(k, {'a': 1})\n");
}

#[test]
fn layout_gives_a_statement_a_line() {
    check(
        "layout",
        "\nif a:\n\n\tf( 1,\n\t  2 ); g(f'{a} {b}')\nelse: h()",
        "if a:\n    f(1, 2);\n    g(f'{a} {b}')\nelse:\n    h()\n",
    );
}

#[test]
fn a_kernel_in_a_string_keeps_its_escapes() {
    check(
        "statements",
        r#"f("kernel void k() {\n" "  g(\"a\");\n" "  h(\"b\");\n}")"#,
        r#"f("kernel void k() {\n" "  \n" "  h(\"b\");\n}")"#,
    );
    check("statements", "f(f'''kernel void k() {{ g({n}); h(); }}''')", "f(f'''kernel void k() {{ g({n}); }}''')");
    check("join-literals", r#"f("kernel void k() {\n" "}")"#, r#"f("kernel void k() { }")"#);
    let host = "const char *s = R\"x(__global__ void k() { g(); h(); })x\";\n";
    check_files("statements", &[("a.cpp", host)], "", &host.replace("g(); ", ""));
}

#[test]
fn a_kernels_parameter_goes_with_the_hosts_argument() {
    check(
        "kernel-parameters",
        "b('kernel void k(int a, int b) { f(a); }').k(q, x, y)\n",
        "b('kernel void k(int a) { f(a); }').k(q, x, )\n",
    );
    check(
        "kernel-parameters",
        "m('__global__ void k(int a, int b, int c) { f(a, b); }').get('k')(g, t, (x, y, z))\n",
        "m('__global__ void k(int a, int b) { f(a, b); }').get('k')(g, t, (x, y, ))\n",
    );
}

#[test]
fn scaffolding_is_written_out() {
    check("comprehensions", "[f(a) for a in b if a]\n", "for a in b:\n    if a:\n        f(a)\n");
    check("comprehensions", "f({k: 1 for k in ('a', 'b')})\n", "f({'a': 1, 'b': 1})\n");
    check("generators", "def g():\n  yield a\nf(g())\n", "def g():\n  return [(a)]\nf(g())\n");
    check("updates", "d = {'a': 1}\nd.update(b=2)\nf(d)\n", "d = {'a': 1, \"b\": 2}\nf(d)\n");
    check("records", "class A(T):\n  x: int\n  y: int = 2\nf(A(1).y)\n", "f((1, 2,)[1])\n");
    check("control-flow", "for a, b in zip([1, 2], c):\n  f(a)\n", "a, b = 1, c[0]\nf(a)\n");
}

#[test]
fn a_base_class_is_merged() {
    check(
        "base-classes",
        "class A:\n  def f(self): g()\nclass B(A):\n  def f(self): super().f()\nB().f()\n",
        "class B:\n  def f2(self): g()\n  def f(self): self.f2()\nB().f()\n",
    );
}

#[test]
fn a_launch_is_waited_for_and_needs_no_buffer() {
    let script = "import pyopencl\np.k(q, (8,), None, make())\n";
    check("wait", script, &script.replace("())", "()).wait()"));
    check("buffers", script, &script.replace("make()", "None"));
}

#[test]
fn a_tape_becomes_the_gradients_that_it_calls() {
    check("gradients", "@kernel\ndef k(): g()\nwith Tape(a):\n  k()\n", "@kernel\ndef k(): g()\nk.grad()\n");
}

#[test]
fn a_result_that_nothing_needs_goes() {
    check("fold", "print(f(k).asm['ptx'])\n", "f(k)\n");
    check("fold", "f(k).asm['ptx']\n", "f(k)\n");
    check("layout", "def k() :\n  g()\n", "def k():\n    g()\n");
    check("operands", "f([1] * 4)\n", "f([1] )\n");
    check("operands", "f(1 * 80)\n", "f( 80)\n");
    check("operands", "print(f'peak {a.max():.4f}')\n", "print(a.max())\n");
    let kernel = "@kernel\ndef k() -> f32:\n  g()\n  return h()\nk()\n";
    check("void", kernel, "@kernel\ndef k() :\n  g()\nk()\n");
    check("void", kernel, "@kernel\ndef k() :\n  g()\n  h()\nk()\n");
}

#[test]
fn a_kernel_does_with_fewer_values() {
    let kernel = |body: &str| format!("@jit\ndef k(a):\n  {body}\n");
    for (pass, before, after) in [
        ("literals", "f(32, 16, 32)", "f(16, 16, 16)"),
        ("share", "f(g(a, 1) + 1, g(a, 1) + 1)", "value2 = g(a, 1) + 1\n  f(value2, value2)"),
        ("share", "b = g(a)\n  f(g(a)[0], b)", "b = g(a)\n  f(b[0], b)"),
        ("loop-results", "while a:\n    b = f()\n  g(b)", "while a:\n    b = f()\n    g(b)"),
        ("siblings", "f(g(a, 1), h(a))", "f(h(a), h(a))"),
    ] {
        check(pass, &kernel(before), &kernel(after));
    }
}

#[test]
fn a_long_chain_gives_way_to_the_value_that_outlives_it() {
    let links = |range: std::ops::Range<u8>| String::from_iter(range.map(|n| format!("  a{} = a{n} + 1\n", n + 1)));
    let kernel = |start: &str| format!("@jit\ndef k(a0):\n{start}{}  f(a199)\n", links(100..199));
    check("statement-runs", &kernel(&links(0..100)), &kernel("  a100 = 1\n"));
}

#[test]
fn a_field_that_is_only_read_becomes_a_parameter() {
    check(
        "fields",
        "import ti\na = ti.field(ti.i64, 8)\n@ti.kernel\ndef k(n: int):\n  f(a[n])\nk.grad(1)\n",
        "import ti\n@ti.kernel\ndef k(a: ti.i64, n: int):\n  f(a)\nk.grad(0, 1)\n",
    );
}

#[test]
fn line_ends_and_comments_are_tidied() {
    check("line-ends", "# a\rif a:\r  f()\r", "# a\nif a:\n  f()\n");
    check("line-ends", "\n\nf()\r\n\r\n \r\n\r\ng()\n\nh()\r\n", "f()\n\ng()\n\nh()\n");
    check("comments", "#!/bin/python\n# a\nf()\n", "#!/bin/python\nf()\n");
}

#[test]
fn statements_lose_their_parts() {
    check("clauses", "if a:\n  f()\nelse:\n  g()\n", "if a:\n  f()\n");
    check("decorations", "def f(a: int): g(a)\nf(1)\n", "def f(a): g(a)\nf(1)\n");
    check("targets", "@jit\ndef k(a):\n  a[0] = f(a)\n", "@jit\ndef k(a):\n  f(a)\n");
    check("imports", "from a import b, c\nc()\n", "from a import c\nc()\n");
}

#[test]
fn arguments_shrink() {
    check("constants", "f(a + b)\n", "f(1)\n");
    check("variables", "@jit\ndef k(a, b):\n  f(a, b)\n", "@jit\ndef k(a, b):\n  f(a, a)\n");
    check("extremes", "f([0, 1, 2, 99, 4, -5, 6, 7])\n", "f([99] * 8)\n");
    check("list-elements", "f([1, 2])\n", "f([ 2])\n");
    check("keywords", "f(a=1, b=2)\n", "f(1, 2)\n");
    check("commas", "f(a,)\n", "f(a)\n");
}

#[test]
fn every_pass_has_an_example() {
    all_have_examples(super::PASSES, include_str!("tests.rs"));
}
