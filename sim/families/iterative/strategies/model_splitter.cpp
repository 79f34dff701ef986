#include "sim/families/iterative/strategies/model_splitter.hpp"

#include <utility>

namespace loadstone {

void ModelSplitter::benchmarked(WorkerId client, const std::vector<Timing>& benchmark) {
    models_[client] = TimeModel::fitted_to(benchmark, degree_);
}

std::vector<std::size_t> ModelSplitter::split(std::size_t items, const std::vector<WorkerId>& clients) const {
    std::vector<const TimeModel*> models;
    models.reserve(clients.size());
    for (const WorkerId client : clients) models.push_back(&models_[client]);
    return split_to_finish_together(items, models);
}

std::optional<Seconds> ModelSplitter::predict(WorkerId client, std::size_t items) const {
    return models_[client].time_for(items);
}

Kind with_splitting_parameters(std::string name, const std::string& help, std::vector<Parameter> parameters) {
    using namespace shape;
    parameters.insert(
        parameters.end(),
        {{"degree", whole(1, 6), no_default, "Of each client's polynomial. By default that of the cost, or 1."},
         {"benchmark_items", whole(1, 4e9), no_default,
          "The largest of the degree + 2 shares that a client is timed on before it joins. By default 2% of the size."},
         {"timeout_factor",
          {.type = ParameterType::Type::number, .low = 1, .high = 1e6, .low_excluded = true},
          "5",
          "A share is given up when it has taken this many times what the round should, or what the latest result "
          "did."},
         {"timeout",
          {.type = ParameterType::Type::number, .unit = Unit::seconds, .low = 0.001},
          no_default,
          "In place of that, a fixed time."}});
    return {std::move(name), "For iterative work. " + help, std::move(parameters)};
}

Splitting with_splitting_settings(const Value& settings, Splitting splitting) {
    if (settings["degree"].present()) splitting.degree = settings["degree"].count();
    if (settings["benchmark_items"].present()) splitting.benchmark_items = settings["benchmark_items"].count();
    if (settings["timeout"].present()) splitting.timeout = settings["timeout"].number();
    splitting.timeout_factor = settings["timeout_factor"].number();
    return splitting;
}

}  // namespace loadstone
