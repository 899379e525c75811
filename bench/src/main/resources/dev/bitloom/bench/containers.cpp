// A program for the benchmark: sorting, hash tables, a heap and strings, through C++ templates.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <map>
#include <numeric>
#include <queue>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

namespace {

class Random {
 public:
  uint32_t below(uint32_t bound) {
    state_ = state_ * 6364136223846793005u + 1442695040888963407u;
    return static_cast<uint32_t>(state_ >> 33) % bound;
  }

 private:
  uint64_t state_ = 1;
};

struct Order {
  std::string customer;
  int day;
  int64_t cents;
};

std::vector<Order> make_orders(Random &random, int count) {
  std::vector<Order> orders;
  for (int i = 0; i < count; i++) {
    std::string customer = "c" + std::to_string(random.below(3000));
    int day = random.below(365);
    orders.push_back({std::move(customer), day, random.below(100000)});
  }
  return orders;
}

uint64_t summarize(std::vector<Order> orders) {
  std::unordered_map<std::string, int64_t> by_customer;
  std::map<int, std::vector<int64_t>> by_day;
  for (const Order &order : orders) {
    by_customer[order.customer] += order.cents;
    by_day[order.day].push_back(order.cents);
  }
  uint64_t sum = 0;
  for (auto &[day, amounts] : by_day) {
    auto median = amounts.begin() + amounts.size() / 2;
    std::nth_element(amounts.begin(), median, amounts.end());
    sum = sum * 31 + day + *median;
  }
  std::stable_sort(orders.begin(), orders.end(), [](const Order &a, const Order &b) {
    return std::tie(a.day, a.cents) < std::tie(b.day, b.cents);
  });
  for (const Order &order : orders) sum = sum * 31 + by_customer.at(order.customer);
  return sum;
}

uint64_t shortest_paths(Random &random, int nodes) {
  using Edge = std::pair<int, int>;  // A length and a node.
  std::vector<std::vector<Edge>> edges(nodes);
  for (auto &from : edges) {
    for (int i = 0; i < 6; i++) {
      int length = 1 + random.below(100);
      from.emplace_back(length, random.below(nodes));
    }
  }
  std::unordered_map<int, int> distances;
  std::priority_queue<Edge, std::vector<Edge>, std::greater<>> frontier;
  frontier.emplace(0, 0);
  while (!frontier.empty()) {
    auto [distance, node] = frontier.top();
    frontier.pop();
    if (!distances.try_emplace(node, distance).second) continue;
    for (auto [length, next] : edges[node]) {
      if (distances.count(next) == 0) frontier.emplace(distance + length, next);
    }
  }
  return std::accumulate(distances.begin(), distances.end(), uint64_t{0},
                         [](uint64_t sum, const auto &entry) { return sum + entry.second; });
}

uint64_t count_distinct(Random &random, int count) {
  std::vector<uint32_t> numbers(count);
  std::generate(numbers.begin(), numbers.end(), [&] { return random.below(count); });
  std::sort(numbers.begin(), numbers.end());
  return std::unique(numbers.begin(), numbers.end()) - numbers.begin();
}

}  // namespace

int main() {
  Random random;
  uint64_t sum = summarize(make_orders(random, 20000));
  sum = sum * 31 + shortest_paths(random, 30000);
  sum = sum * 31 + count_distinct(random, 200000);
  std::printf("%llu\n", static_cast<unsigned long long>(sum));
}
