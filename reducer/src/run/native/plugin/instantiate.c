// A gcc plug-in. g++ writes a precompiled header before it instantiates the templates that the
// header's inline functions use, so each compile with that header does it anew. After the pragma
// below they are part of it, as with clang's -fpch-instantiate-templates.
#include <dlfcn.h>

#pragma GCC visibility push(default)

int plugin_is_GPL_compatible;

static void (*instantiate_pending_templates)(int retries);

static void handle_pragma(void *reader) {
  (void)reader;
  instantiate_pending_templates(0);
}

// Both functions are looked up by name, so that one build serves every version without its headers.
int plugin_init(void) {
  void (*register_pragma)(const char *space, const char *name, void (*handler)(void *)) =
      dlsym(RTLD_DEFAULT, "_Z17c_register_pragmaPKcS0_PFvP10cpp_readerE");
  instantiate_pending_templates = dlsym(RTLD_DEFAULT, "_Z29instantiate_pending_templatesi");
  if (register_pragma && instantiate_pending_templates)
    register_pragma(0, "pith_instantiate", handle_pragma);
  return 0;
}
