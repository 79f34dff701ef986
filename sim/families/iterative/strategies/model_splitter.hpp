#pragma once

#include "sim/families/iterative/strategies/splitter.hpp"
#include "sim/families/iterative/strategies/time_model.hpp"
#include "sim/strategy/kind.hpp"

// Strategies that split a divisible load, iteration by iteration.

namespace loadstone {

/// Splits by a polynomial for each client, from its benchmark (Sumanth, Swanson and Jiang, §III).
class ModelSplitter : public Splitter {
public:
    explicit ModelSplitter(const SplitterContext& context) : degree_(context.degree), models_(context.clients) {}

    void benchmarked(WorkerId client, const std::vector<Timing>& benchmark) override;
    [[nodiscard]] std::vector<std::size_t> split(std::size_t items,
                                                 const std::vector<WorkerId>& clients) const override;
    [[nodiscard]] std::optional<Seconds> predict(WorkerId client, std::size_t items) const override;

protected:
    std::size_t degree_;
    std::vector<TimeModel> models_;
};

/// Scales the whole polynomial, so that it passes through the latest timing.
class Rescaling final : public ModelSplitter {
public:
    using ModelSplitter::ModelSplitter;

    void learn(WorkerId client, Timing share) override {
        models_[client] = models_[client].times(models_[client].surprise(share));
    }
};

/// Adds the parameters that the family shares.
Kind with_splitting_parameters(std::string name, const std::string& help, std::vector<Parameter> parameters = {});
/// With the settings of those shared parameters.
Splitting with_splitting_settings(const Value& settings, Splitting splitting);

}  // namespace loadstone
