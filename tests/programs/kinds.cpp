// A reference with a function for each kind of value in C++.
#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

using Rows = std::vector<std::vector<int>>;

std::map<std::string, int> count(const std::vector<std::string>& words)
{
    std::map<std::string, int> counts;
    for (const std::string& word : words) ++counts[word];
    return counts;
}

std::optional<int> find(const std::set<int>& all, int wanted)
{
    if (all.count(wanted) == 0) return std::nullopt;
    return wanted;
}

std::pair<int, int> divide(int whole, int by)
{
    if (by == 0) throw std::domain_error("by zero");
    return {whole / by, whole % by};
}

void mirror(Rows& rows) { std::reverse(rows.begin(), rows.end()); }

namespace timing
{

class Clock
{
public:
    explicit Clock(int hour) : hour_(hour) {}

    Clock& plus(int hours)
    {
        hour_ = (hour_ + hours) % 12;
        return *this;
    }

    bool operator==(const Clock& other) const { return hour_ == other.hour_; }

private:
    int hour_;
};

}
