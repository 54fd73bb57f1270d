// Replays an exchange's event journal into an order book and an audit trail.
#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

namespace meta {
template <class... Fs> struct Cases : Fs... { using Fs::operator()...; };
template <class... Fs> Cases(Fs...) -> Cases<Fs...>;

template <class Variant, class... Fs> decltype(auto) match(Variant &&value, Fs &&...cases) {
  return std::visit(Cases{std::forward<Fs>(cases)...}, std::forward<Variant>(value));
}
}  // namespace meta

#define DEFINE_FIELD_CONCEPT(Name, field) \
  template <class T>                      \
  concept Name = requires { T::field; }

namespace ledger {

using OrderId = std::uint64_t;
using Ticks = std::int64_t;
enum class Side : char { Buy = 'B', Sell = 'S' };

struct Placed {
  OrderId order;
  Side side;
  Ticks price;
  std::uint32_t quantity;
  std::string account;
};
struct Cancelled {
  OrderId order;
  std::string account;
};
struct Filled {
  OrderId order;
  std::uint32_t quantity;
};
struct Halted {
  std::string reason;
};
struct Resumed {};

using Event = std::variant<Placed, Cancelled, Filled, Halted, Resumed>;

struct Record {
  std::uint64_t sequence;
  Event event;
};

DEFINE_FIELD_CONCEPT(HasAccount, account);
template <class T>
concept Attributable = std::is_class_v<T> && HasAccount<T>;

class Book {
 public:
  void apply(const Event &event) {
    meta::match(
        event, [this](const Placed &e) { add(e); }, [this](const Cancelled &e) { take(e.order, UINT32_MAX); },
        [this](const Filled &e) { volume_ += take(e.order, e.quantity); }, [this](const Halted &) { open_ = false; },
        [this](const Resumed &) { open_ = true; });
  }

  std::optional<Ticks> spread() const {
    if (!open_ || bids_.empty() || asks_.empty()) return std::nullopt;
    return asks_.begin()->first - bids_.rbegin()->first;
  }
  std::uint64_t volume() const { return volume_; }

 private:
  using Levels = std::map<Ticks, std::uint64_t>;
  Levels &levels(Side side) { return side == Side::Buy ? bids_ : asks_; }

  void add(const Placed &order) {
    if (resting_.emplace(order.order, order).second) levels(order.side)[order.price] += order.quantity;
  }

  std::uint32_t take(OrderId id, std::uint32_t wanted) {
    auto found = resting_.find(id);
    if (found == resting_.end()) return 0;
    Placed &order = found->second;
    const std::uint32_t taken = std::min(wanted, order.quantity);
    Levels &side = levels(order.side);
    if ((side[order.price] -= taken) == 0) side.erase(order.price);
    if ((order.quantity -= taken) == 0) resting_.erase(found);
    return taken;
  }

  Levels bids_, asks_;
  std::unordered_map<OrderId, Placed> resting_;
  std::uint64_t volume_ = 0;
  bool open_ = true;
};

std::string author_of(const Record &record) {
  return meta::match(
      record.event, [](const Attributable auto &e) { return e.account; },
      [](const auto &) { return std::string("exchange"); });
}

struct Summary {
  std::uint64_t volume = 0;
  Ticks widest_spread = 0;
  std::vector<std::uint64_t> gaps;
  std::map<std::string, unsigned> messages;
};

Summary replay(std::span<const Record> journal) {
  Book book;
  Summary summary;
  std::uint64_t expected = journal.empty() ? 0 : journal.front().sequence;
  for (const Record &record : journal) {
    if (record.sequence != expected) summary.gaps.push_back(expected);
    expected = record.sequence + 1;
    book.apply(record.event);
    ++summary.messages[author_of(record)];
    summary.widest_spread = std::max(summary.widest_spread, book.spread().value_or(0));
  }
  summary.volume = book.volume();
  return summary;
}

}  // namespace ledger
