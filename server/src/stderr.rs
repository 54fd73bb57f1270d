//! Takes the place of the standard macros, which panic if standard error is full or closed.
//! A message that is lost must not cost the result.

macro_rules! eprint {
    ($($message:tt)*) => {{
        let _ = std::io::Write::write_fmt(&mut std::io::stderr(), format_args!($($message)*));
    }};
}

macro_rules! eprintln {
    ($($message:tt)*) => {
        eprint!("{}\n", format_args!($($message)*))
    };
}
