#include "sim/families/trees/strategies/topology.hpp"
#include "sim/settings/checking.hpp"
#include "sim/settings/json.hpp"
#include "support/testing.hpp"

namespace loadstone {
namespace {

/// PE 0 of a hypercube of 8, whose neighbours are 1, 2 and 4.
struct AcwnPe final : LocalPe {
    AcwnPe(std::size_t own_load, const std::vector<std::size_t>& neighbours) : queued(own_load) {
        Problems problems;
        acwn = std::any_cast<Balancing>(
                   make_strategy(check(shape::kinded(strategy_kinds()), parse_json(R"("acwn")"), problems)).value)
                   .make_balancer({0, 8, StreamKey()});
        for (std::size_t i = 0; i < neighbours.size(); ++i) acwn->heard(1U << i, neighbours[i]);
    }

    [[nodiscard]] Seconds now() const override { return clock; }
    [[nodiscard]] std::size_t load() const override { return queued; }
    void hand_over(PeId to) override { sent += fmt::format("task to {};", to); }
    void send_status(PeId to) override {
        sent += fmt::format("status to {};", to);
        acwn->told(to, queued);
    }
    void ask_for_work(PeId /*victim*/) override { sent += "request;"; }

    PeId place(std::size_t hops) { return acwn->place(*this, hops); }
    std::string sent_at(Seconds time) {
        clock = time;
        acwn->act(*this);
        return std::exchange(sent, "");
    }

    std::unique_ptr<Balancer> acwn;
    std::size_t queued;
    Seconds clock = 0;
    std::string sent;
};

}  // namespace

TEST_CASE("ACWN contracts by the least loaded neighbour") {
    CHECK(AcwnPe(0, {5, 1, 5}).place(0) == 2);  // Light: a new task goes whatever the PE's own load
    CHECK(AcwnPe(0, {5, 1, 5}).place(1) == 0);
    CHECK(AcwnPe(3, {5, 5, 2}).place(0) == 0);  // In between: only for a gap above 1
    CHECK(AcwnPe(4, {5, 5, 2}).place(2) == 4);
    CHECK(AcwnPe(4, {5, 5, 2}).place(3) == 0);  // It has crossed the diameter
    CHECK(AcwnPe(99, {8, 9, 9}).place(0) == 1);
    CHECK(AcwnPe(99, {9, 9, 9}).place(0) == 0);  // Heavy
    AcwnPe burst(0, {0, 0, 0});
    for (const PeId to : {1U, 2U, 4U, 1U, 2U, 4U, 0U}) CHECK(burst.place(0) == to);
}

TEST_CASE("ACWN reports and redistributes once a period, if the change or the gap is large") {
    CHECK(AcwnPe(3, {0, 0, 0}).sent_at(1).empty());
    AcwnPe pe(8, {3, 2, 3});
    CHECK(pe.sent_at(0.09).empty());
    CHECK(pe.sent_at(0.1) == "status to 1;status to 2;status to 4;");
    CHECK(pe.sent_at(0.2) == "task to 2;");
    CHECK(pe.sent_at(0.5).empty());
    CHECK(AcwnPe(99, {9, 9, 9}).sent_at(1).find("task") == std::string::npos);
}

TEST_CASE("a topology takes any number of PEs") {
    using Ids = std::vector<PeId>;
    CHECK(neighbourhood("hypercube", 3, 6).neighbours == Ids{1, 2});
    CHECK(neighbourhood("ring", 0, 5).neighbours == Ids{1, 4});
    CHECK(neighbourhood("ring", 0, 2).neighbours == Ids{1});
    CHECK(neighbourhood("mesh", 4, 7).neighbours == Ids{1, 3, 5});
    CHECK(neighbourhood("mesh", 0, 16).diameter == 6);
    CHECK(neighbourhood("complete", 1, 3).neighbours == Ids{0, 2});
    for (const char* topology : {"hypercube", "ring", "mesh", "complete"})
        CHECK(neighbourhood(topology, 0, 1).neighbours.empty());
}

}  // namespace loadstone
