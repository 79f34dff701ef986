#include "sim/tables/csv.hpp"
#include "sim/report/exports/exports.hpp"

namespace loadstone {

std::string iterations_csv(const Record& record) {
    const Result& result = record.result;
    std::string csv = "iteration,time,predicted,worker,items,finish\n";
    for (std::size_t number = 0; number < result.iterations.size(); ++number) {
        const IterationResult& iteration = result.iterations[number];
        for (std::size_t worker = 0; worker < result.workers.size(); ++worker) {
            const IterationResult::Share& share = iteration.shares[worker];
            CsvRow row;
            row.number(number).number(iteration.time).number(iteration.predicted).text(result.workers[worker].name);
            csv += row.number(share.items).number(share.items > 0 ? std::optional(share.finish) : std::nullopt).line();
        }
    }
    return csv;
}

}  // namespace loadstone
