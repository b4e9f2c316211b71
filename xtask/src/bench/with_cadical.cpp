// Reads Binairo puzzles, one a line. For each, prints how many solutions
// CaDiCaL finds, up to two, and its seconds. The clock starts once the rules
// are loaded, and covers the givens and both searches.
//
// The argument, `totalizer` or `counter`, says how a line's ones are counted.

#include <cadical.hpp>

#include <chrono>
#include <cmath>
#include <iostream>
#include <string>
#include <vector>

using Literals = std::vector<int>;

class Formula {
public:
    Formula(int side, bool as_tree)
        : cells_(side * side), last_(cells_), as_tree_(as_tree) {
        solver_.set("quiet", 1);
        for (int index = 0; index < side; ++index) {
            Literals row, column;
            for (int at = 0; at < side; ++at) {
                row.push_back(index * side + at + 1);
                column.push_back(at * side + index + 1);
            }
            add_rules(row);
            add_rules(column);
        }
    }

    int count_solutions(const std::string& puzzle) {
        for (int cell = 1; cell <= cells_; ++cell) {
            const char given = puzzle[cell - 1];
            if (given != '.') add({given == '1' ? cell : -cell});
        }
        if (solver_.solve() != SATISFIABLE) return 0;
        Literals another;
        for (int cell = 1; cell <= cells_; ++cell) {
            another.push_back(solver_.val(cell) > 0 ? -cell : cell);
        }
        add(another);
        return solver_.solve() == SATISFIABLE ? 2 : 1;
    }

private:
    static constexpr int SATISFIABLE = 10;

    // Leaves out zeros, which stand for "false".
    void add(const Literals& clause) {
        for (int literal : clause) {
            if (literal != 0) solver_.add(literal);
        }
        solver_.add(0);
    }

    void add_rules(const Literals& line) {
        for (size_t at = 2; at < line.size(); ++at) {
            add({line[at - 2], line[at - 1], line[at]});
            add({-line[at - 2], -line[at - 1], -line[at]});
        }
        const Literals sum = sorted(line);
        add({sum[line.size() / 2 - 1]});
        add({-sum[line.size() / 2]});
    }

    // Literal k of the result says that more than k of the cells are ones.
    Literals sorted(const Literals& cells) {
        if (cells.size() == 1) return cells;
        const auto cut = cells.end() - (as_tree_ ? cells.size() / 2 : 1);
        const Literals a = sorted(Literals(cells.begin(), cut));
        const Literals b = sorted(Literals(cut, cells.end()));
        Literals sum(cells.size());
        for (int& literal : sum) literal = ++last_;
        const auto at = [](const Literals& all, size_t k) {
            return k < all.size() ? all[k] : 0;
        };
        for (size_t i = 0; i <= a.size(); ++i) {
            for (size_t j = 0; j <= b.size(); ++j) {
                const size_t k = i + j;
                if (k > 0) add({-at(a, i - 1), -at(b, j - 1), sum[k - 1]});
                if (k < sum.size()) add({at(a, i), at(b, j), -sum[k]});
            }
        }
        return sum;
    }

    CaDiCaL::Solver solver_;
    const int cells_;
    int last_;
    const bool as_tree_;
};

int main(int count, char** arguments) {
    using Clock = std::chrono::steady_clock;
    const bool as_tree = count > 1 && arguments[1] == std::string("totalizer");
    for (std::string puzzle; std::getline(std::cin, puzzle);) {
        Formula formula(std::lround(std::sqrt(puzzle.size())), as_tree);
        const auto start = Clock::now();
        const int solutions = formula.count_solutions(puzzle);
        const std::chrono::duration<double> taken = Clock::now() - start;
        std::cout << solutions << ' ' << taken.count() << std::endl;
    }
}
