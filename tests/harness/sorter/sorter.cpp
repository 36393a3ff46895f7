// A tool whose work is nearly all the standard library's.
#include <cstdint>
#include <functional>
#include <set>

std::function<bool(uint32_t)> is_wanted;

extern "C" int spvhound_run(const uint32_t *words, std::size_t count) {
    std::set<uint32_t> sorted;
    is_wanted = [count](uint32_t word) { return word <= count; };
    for (std::size_t index = 0; index < count; index++)
        if (is_wanted(words[index]))
            sorted.insert(words[index]);
    return sorted.empty() ? 1 : 0;
}
