#include "library.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <sstream>
#include <tuple>
#include <unordered_map>
#include <valarray>
#include <variant>
#include <vector>

#undef FROM_FLAGS

int main(int count, char**)
{
    using namespace library;
    const int FROM_FLAGS = 17;
    Derived derived(1);
    int sum = 0;
    for (const int value : Range())
        sum += value;
    std::cout << pick(count) << callLater(found::Thing()) << Trait<found::Thing>::value
              << Trait<int*>::value << derived.run() << sizeof derived << sum
              << Convertible(count) * 2 << 3_twice << detect(Detected(), 0) << versioned()
              << shortcut::aliased() << throughDirective() << sizeof(Packed) << text() << line()
              << constrained(Range()) << FROM_FLAGS << converted(0, 0) << '\n';

    std::map<std::string, std::vector<float>> named{{"b", {3, 1, 2}}, {"a", {-0.5F}}};
    std::ostringstream text;
    for (auto& [name, values] : named) {
        std::sort(values.begin(), values.end(), std::greater<>());
        text << name << abs(values.front()) << std::pow(values.back(), 2);
    }
    const std::variant<int, std::complex<double>> either = std::complex<double>(count, 1);
    std::visit([&](auto value) { text << value; }, either);
    std::unordered_map<int, std::shared_ptr<std::function<int()>>> calls;
    calls[1] = std::make_shared<std::function<int()>>([&] { return count; });
    std::cout << text.str() << (*calls.at(1))() << (std::tuple(1, 2.0) < std::tuple(count, 3.0));
}
