#include "sim/platform/topology.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "sim/base/text.hpp"

namespace loadstone {
namespace {

using Counts = std::vector<double>;

/// Lists of whole numbers, such as `2;4,4;1,2;1,2`.
class TopologyParameters {
public:
    TopologyParameters(std::string_view text, std::string_view form, const SourceLocation& place)
        : text_(text), form_(form), place_(place) {
        for (const std::string_view list : split(text, ';')) {
            Counts& counts = lists_.emplace_back();
            for (const std::string_view item : split(list, ',')) {
                counts.push_back(parse_number(trim(item)).value_or(0));
                expect(std::ranges::all_of(trim(item), is_digit) && counts.back() >= 1);
                if (counts.back() >= 1e9) reject("has a number past the limit of nine digits");
            }
        }
    }

    [[noreturn]] void reject(std::string_view cause) const {
        throw InputError(place_, fmt::format("topo_parameters: {} {}", in_quotes(text_), cause));
    }

    void expect(bool has_its_form) const {
        if (!has_its_form) reject(fmt::format("is not {}; each number is whole and at least 1", form_));
    }

    [[nodiscard]] const std::vector<Counts>& lists() const { return lists_; }

private:
    std::string_view text_;
    std::string_view form_;
    const SourceLocation& place_;
    std::vector<Counts> lists_;
};

TopologySize torus_size(std::string_view text, const SourceLocation& place) {
    const TopologyParameters parameters(text, R"(a torus's sides, such as "4,4,2")", place);
    parameters.expect(parameters.lists().size() == 1);
    const Counts& sides = parameters.lists().front();
    // SimGrid would give two links one name.
    if (std::ranges::count(sides, 1) > 1) parameters.reject("has more than one side of 1; leave those out");
    TopologySize size;
    double longest_route = 0;
    for (const double side : sides) {
        size.hosts *= side;
        longest_route += std::floor(side / 2);
    }
    size.cables = size.hosts * static_cast<double>(sides.size());
    size.search_steps = size.hosts * longest_route;
    return size;
}

TopologySize fat_tree_size(std::string_view text, const SourceLocation& place) {
    constexpr double most_levels = 32;
    const TopologyParameters parameters(
        text, R"(a fat tree's levels, and then each level's children, parents and cables, such as "2;4,4;1,2;1,2")",
        place);
    const std::vector<Counts>& lists = parameters.lists();
    parameters.expect(lists.size() == 4 && lists[0].size() == 1);
    const Counts& children = lists[1];
    const Counts& parents = lists[2];
    const Counts& cables = lists[3];
    for (const Counts* list : {&children, &parents, &cables})
        parameters.expect(static_cast<double>(list->size()) == lists[0][0]);
    if (lists[0][0] > most_levels) parameters.reject(fmt::format("is past the limit of {} levels", most_levels));
    TopologySize size;
    for (const double count : children) size.hosts *= count;
    double below = size.hosts;
    for (std::size_t level = 0; level < children.size(); ++level) {
        const double above = below / children[level] * parents[level];
        size.switches += above;
        size.cables += below * parents[level] * cables[level];
        // SimGrid tries each pair of nodes on neighbouring levels.
        size.search_steps += below * above;
        below = above;
    }
    return size;
}

TopologySize dragonfly_size(std::string_view text, const SourceLocation& place) {
    const TopologyParameters parameters(
        text,
        R"(a dragonfly's groups, chassis and routers, each with its links, and then nodes, such as "3,4;4,3;5,1;2")",
        place);
    const std::vector<Counts>& lists = parameters.lists();
    parameters.expect(lists.size() == 4 && lists[0].size() == 2 && lists[1].size() == 2 && lists[2].size() == 2 &&
                      lists[3].size() == 1);
    const double groups = lists[0][0];
    const double chassis = lists[1][0];
    const double routers = lists[2][0];
    // SimGrid leaves for group n by router n of a chassis, and reads past its tables if there is none.
    if (groups > routers) parameters.reject("has more groups than routers in a chassis, which SimGrid cannot route");
    TopologySize size;
    size.switches = groups * chassis * routers;
    size.hosts = size.switches * lists[3][0];
    // The routers of a chassis are all joined, as are the chassis of a group, and the groups.
    size.cables = size.hosts + size.switches * (routers - 1 + chassis - 1) / 2 + groups * (groups - 1) / 2;
    return size;
}

}  // namespace

TopologySize topology_size(std::string_view topology, std::string_view parameters, const SourceLocation& place) {
    if (topology == "TORUS") return torus_size(parameters, place);
    return topology == "FAT_TREE" ? fat_tree_size(parameters, place) : dragonfly_size(parameters, place);
}

}  // namespace loadstone
