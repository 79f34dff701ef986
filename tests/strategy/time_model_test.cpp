#include "sim/families/iterative/strategies/time_model.hpp"

#include <numeric>

#include "support/testing.hpp"

namespace loadstone {

TEST_CASE("a fit recovers the polynomial that made the timings, and so extrapolates") {
    const TimeModel truth({0.5, 2e-3, 3e-6});
    std::vector<Timing> timings;
    for (const std::size_t items : {100U, 200U, 300U, 400U}) timings.push_back({items, truth.time_for(items)});
    // 0.5 + 40 + 1200
    CHECK(TimeModel::fitted_to(timings, 2).time_for(20'000) == about(1240.5, 1e-6));
    CHECK(TimeModel::fitted_to(timings, 3).time_for(20'000) == about(1240.5, 1e-3));
}

TEST_CASE("a fitted time grows with the share, even if the timings fall") {
    const TimeModel model = TimeModel::fitted_to({{10, 3}, {20, 2}, {30, 1}}, 2);
    CHECK(model.time_for(1) > 0);
    CHECK(model.time_for(1000) > model.time_for(1));
}

TEST_CASE("no other split of three clients' items ends sooner") {
    RandomStream random(StreamKey(1));
    for (std::size_t items = 1; items <= 60; ++items) {
        const auto drawn = [&random] {
            return TimeModel({random.uniform(0, 9), random.uniform(0, 1), random.uniform(0, 0.1)});
        };
        const std::vector<TimeModel> models{drawn(), drawn(), drawn()};
        const auto end_of = [&models](const std::vector<std::size_t>& shares) {
            Seconds end = 0;
            for (std::size_t i = 0; i < 3; ++i) end = std::max(end, shares[i] > 0 ? models[i].time_for(shares[i]) : 0);
            return end;
        };
        Seconds best = never;
        for (std::size_t a = 0; a <= items; ++a) {
            for (std::size_t b = 0; a + b <= items; ++b) best = std::min(best, end_of({a, b, items - a - b}));
        }
        const std::vector<std::size_t> shares =
            split_to_finish_together(items, {models.data(), &models[1], &models[2]});
        CHECK(std::accumulate(shares.begin(), shares.end(), std::size_t{0}) == items);
        CHECK(end_of(shares) == about(best));
    }
}

}  // namespace loadstone
