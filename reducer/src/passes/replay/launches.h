// Prints each launch of a kernel as the code that would make it again. See launches.rs.
#ifndef PITH_LAUNCHES
#define PITH_LAUNCHES
#include <dlfcn.h>

#include <cstdio>
#include <cstring>
#include <set>
#include <string>
#include <type_traits>
#include <vector>

namespace pith {
using std::string;
using std::to_string;
template <bool holds> using If = typename std::enable_if<holds, string>::type;

struct Allocation {
  unsigned long long start;
  string name, type;
};

struct Launch {
  std::vector<Allocation> allocations;
  // The code that allocates, the code that fills the memory, and each value after its position.
  string allocating, filling, values;
  // What the kernel calls the argument that is being written.
  string name;
  bool is_lost = false;
};

inline Launch& launch() {
  static thread_local Launch current;
  return current;
}

template <class T> const char* signature() { return __PRETTY_FUNCTION__; }

template <class T> string type_name() {
  string text = signature<typename std::remove_cv<T>::type>();
  size_t start = text.find("T = ") + 4;
  return text.substr(start, text.rfind(']') - start);
}

template <class T> If<std::is_integral<T>::value> code(const T& value) {
  if (std::is_same<T, bool>::value) return value ? "true" : "false";
  return value > 0 ? to_string((unsigned long long)value) : to_string((long long)value);
}

template <class T> If<std::is_enum<T>::value> code(const T& value) {
  return "(" + type_name<T>() + ")" + to_string((long long)value);
}

template <class T> If<std::is_floating_point<T>::value> code(const T& value) {
  char text[32];
  std::snprintf(text, sizeof text, "%.*g", sizeof value == 4 ? 9 : 17, (double)value);
  return value - value == 0 ? text : "0";
}

inline string code(const dim3& size) {
  string x = to_string(size.x);
  return size.y * size.z == 1 ? x : "dim3(" + x + ", " + to_string(size.y) + ", " + to_string(size.z) + ")";
}

// Numbers in a buffer decide addresses too. A long buffer is left out, and so are the zeros at the end.
template <class T> If<std::is_arithmetic<T>::value> filling(T* pointer, size_t bytes, const string& place) {
  const size_t most = std::is_integral<T>::value ? 2048 : 256;
  typename std::remove_cv<T>::type host[most];
  size_t count = bytes / sizeof(T) < most ? bytes / sizeof(T) : most;
  if (cudaMemcpy(host, (const void*)pointer, count * sizeof(T), cudaMemcpyDefault)) return "";
  while (count && !host[count - 1]) --count;
  string list;
  for (size_t at = 0; at < count; ++at) list += (at ? ", " : "") + code(host[at]);
  if (!count) return "";
  return "{ " + type_name<T>() + " contents[] = {" + list + "}; cudaMemcpy(" + place +
         ", contents, sizeof contents, cudaMemcpyDefault); } ";
}

inline string filling(const volatile void*, size_t, const string&) { return ""; }

template <class T> string code(T* pointer) {
  typedef int (*Lookup)(unsigned long long*, size_t*, unsigned long long);
  static Lookup look_up = (Lookup)dlsym(dlopen("libcuda.so.1", RTLD_LAZY), "cuMemGetAddressRange_v2");
  unsigned long long start = 0, address = (unsigned long long)pointer;
  size_t size = 0;
  if (!pointer) return "0";
  if (!look_up || look_up(&start, &size, address)) return launch().is_lost = true, "";
  auto& all = launch().allocations;
  auto found = all.begin();
  string name = launch().name, type = type_name<T>();
  for (; found != all.end() && found->start != start; ++found)
    if (found->name == name) name += to_string(all.size());
  if (found == all.end()) {
    found = all.insert(found, address == start ? Allocation{start, name, type} : Allocation{start, name, "char"});
    launch().allocating += found->type + "* " + name + "; cudaMalloc(&" + name + ", " + to_string(size) + "); ";
  }
  string place = found->name;
  if (address != start) place = (found->type == "char" ? "(" : "((char*)") + place + " + " + to_string(address - start) + ")";
  if (address != start || found->type != type) place = "(" + type + "*)" + place;
  launch().filling += filling(pointer, start + size - address, place);
  return place;
}

// A struct's fields have no names here. But it can be initialized from a list of these, and each
// of them is then told the type of one field, and so where that lies.
struct Field {
  const char* object;
  size_t& offset;
  string& list;
  template <class T> operator T() const;
};

template <class T, class... Fields>
auto fields(int, const Field& field, const Fields&... all) -> decltype(T{all..., field}, void());
template <class T, class... Fields> void fields(long, const Field&, const Fields&... all) { (void)T{all...}; }
template <class T, class... Fields>
auto fields(int, const Field& field, const Fields&... all) -> decltype(T{all..., field}, void()) {
  fields<T>(0, field, all..., field);
}

// nvcc 13 crashes on such a list for an empty struct.
template <class T> struct HasFields {
  enum { value = __is_aggregate(T) && !std::is_empty<T>::value && std::is_trivially_copyable<T>::value };
};

template <class T> If<HasFields<T>::value && sizeof(T) <= 512> code(const T& value) {
  size_t offset = 0;
  string list;
  fields<T>(0, Field{(const char*)&value, offset, list});
  return "{" + list + "}";
}

inline string code(...) { return "{}"; }

template <class T> Field::operator T() const {
  offset += (alignof(T) - offset % alignof(T)) % alignof(T);
  const T& value = *(const T*)(object + offset);
  list += offset ? ", " : "";
  list += code(value);
  offset += sizeof(T);
  return value;
}

inline void note(int position, const string& written) { launch().values += "\t" + to_string(position) + " " + written; }

template <class T> T&& see(int position, const char* name, T&& value) {
  launch().name = name;
  note(position, code(value));
  return static_cast<T&&>(value);
}

// An argument of the kernel's template, which is a type or a value.
template <class T> void see(int position) { note(position, type_name<T>()); }
#if __cplusplus >= 201703L
template <auto value> void see(int position) { note(position, code(value)); }
#else
template <long long value> void see(int position) { note(position, code(value)); }
#endif

// Prints the first launch from each `site`, and the first that fails.
inline void launched(int site) {
  static thread_local std::set<int> printed;
  static thread_local bool has_failed;
  Launch& it = launch();
  bool fails = !has_failed && cudaDeviceSynchronize();
  if ((printed.insert(site).second || fails) && !has_failed && !it.is_lost)
    std::fprintf(stderr, "\npith-replay %d\t%d\t%s\t%s%s\n", site, fails, it.allocating.c_str(), it.filling.c_str(),
                 it.values.c_str());
  has_failed |= fails;
  it = Launch();
}
}  // namespace pith
#endif
