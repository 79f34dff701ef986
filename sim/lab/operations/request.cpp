#include "sim/lab/operations/request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/beast/core/detail/base64.hpp>
#include <cstdlib>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/lab/limits.hpp"
#include "sim/os/confinement.hpp"
#include "sim/os/output_file.hpp"
#include "sim/scenario/keys.hpp"
#include "sim/scenario/resolved.hpp"
#include "sim/settings/checking.hpp"

namespace loadstone {
namespace {

namespace base64 = boost::beast::detail::base64;

constexpr std::array<std::string_view, 3> bundled_inputs{"platforms", "scenarios", "workloads"};

Value checked_field(const Value& value, const ParameterType& shape) {
    Problems problems;
    Value checked = check(shape, value, problems);
    problems.throw_if_any();
    return checked;
}

void write_upload(const std::string& name, const Value& content) {
    const auto is_plain = [](std::string_view part) {
        constexpr std::size_t longest = 200;
        return !part.empty() && part.size() <= longest && part != "." && part != ".." && part != bundled_link &&
               part.find('\0') == std::string::npos;
    };
    const std::vector<std::string_view> parts = split(name, '/');
    if (parts.empty() || parts.size() > 2 || !std::ranges::all_of(parts, is_plain))
        content.reject("an upload's name must be a plain file name, with at most one folder before it");
    if (parts.size() == 2) std::filesystem::create_directory(parts.front());
    const std::string text = checked_field(content, shape::text()).text();
    std::string bytes(text.size(), ' ');
    const auto [length, read] = base64::decode(bytes.data(), text.data(), text.size());
    if (text.find_first_not_of('=', read) != std::string::npos)
        content.reject("an upload's content must be in base 64");
    OutputFile(name).append(std::string_view(bytes).substr(0, length));
}

void link_unless_taken(const std::filesystem::path& target, const std::filesystem::path& name) {
    std::error_code taken;
    std::filesystem::create_symlink(target, name, taken);
}

}  // namespace

std::string in_base64(std::string_view bytes) {
    std::string text(base64::encoded_size(bytes.size()), ' ');
    text.resize(base64::encode(text.data(), bytes.data(), bytes.size()));
    return text;
}

Value texts_value(const std::vector<std::string>& texts) {
    Value list = Value::list();
    for (const std::string& text : texts) list.append(Value::of_text(text));
    return list;
}

LabRequest::LabRequest(const LabOrder& order, const LabFolders& folders, Inputs prepared,
                       const std::filesystem::path& folder)
    : folders_(folders), cores_(order.cores), inputs_(std::move(prepared)), fields_(Value::object()) {
    std::filesystem::create_directory(folder);
    std::filesystem::current_path(folder);
    ::setenv("TMPDIR", folder.c_str(), 1);
    std::vector<std::filesystem::path> readable{folder, folders.bundled / "docs/lessons"};
    for (const std::string_view name : bundled_inputs) readable.push_back(folders.bundled / name);
    if (!folders.own.empty()) readable.push_back(folders.own);
    confine_reading(readable);
    const std::string& body = order.body;
    const bool is_scenario = order.operation == "run";
    if (is_scenario) fields_.set("scenario", Value::of_text(as_plain_text(body)));
    if (!is_scenario && !body.empty())
        fields_ = checked_field(parse_json(body, Origin("the request", {})), shape::any_object());
    const std::vector<std::string> known{"scenario", "set",   "files", "id", "most_trials", "at_fastest", "point",
                                         "strategy", "trial", "name",  "as", "workers",     "values",     "tool"};
    for (const std::string& key : fields_.keys()) {
        if (std::ranges::count(known, key) == 0) fields_[key].reject("unknown field" + suggestion(key, known));
    }
    fill_folder();
}

/// The uploads come first, so that none is written through a link.
void LabRequest::fill_folder() const {
    const Value files = field("files").present() ? checked_field(field("files"), shape::any_object()) : Value::object();
    if (files.keys().size() > lab_limit::uploads)
        throw Refusal(
            413, fmt::format("the request has {} uploads; the limit is {}", files.keys().size(), lab_limit::uploads));
    for (const std::string& name : files.keys()) write_upload(name, files[name]);
    link_unless_taken(folders_.bundled, bundled_link);
    std::error_code none;
    for (const auto& entry : std::filesystem::directory_iterator(folders_.own, none))
        link_unless_taken(entry.path(), entry.path().filename());
    for (const std::string_view name : bundled_inputs) link_unless_taken(folders_.bundled / name, name);
}

Value LabRequest::field(std::string_view key) const {
    const Value* const value = fields_.find(key);
    return value != nullptr ? *value : Value();
}

std::string LabRequest::text(std::string_view key) const {
    return field(key).present() ? checked_field(field(key), shape::text()).text() : "";
}

bool LabRequest::flag(std::string_view key) const {
    return field(key).present() && checked_field(field(key), shape::flag()).flag();
}

std::size_t LabRequest::count(std::string_view key, std::size_t otherwise) const {
    return field(key).present() ? checked_field(field(key), shape::whole(0, 1e9)).count() : otherwise;
}

Value LabRequest::document() {
    const Value written = field("scenario");
    if (!written.present()) throw InputError({"the request"}, R"(it has no "scenario")");
    Problems problems;
    Value document = parse_document(
        {written.is(Value::Type::text) ? written.text() : to_json(written), Origin("scenario", {})}, problems);
    refuse_newer_format(document, scenario_format);
    const Value assignments =
        field("set").present() ? checked_field(field("set"), shape::list(shape::text(), 0)) : Value::list();
    for (const Value& assignment : assignments.items())
        problems.attempt([&] { apply_assignment(document, assignment.text(), inputs_); });
    problems.throw_if_any();
    return document;
}

Scenario LabRequest::read_scenario(const std::string& path) const {
    Problems problems;
    const Value document = parse_document(read_source(path), problems);
    refuse_newer_format(document, scenario_format);
    Scenario scenario(document, inputs_, problems);
    problems.throw_if_any();
    return scenario;
}

Experiment& LabRequest::experiment(Value document) {
    const auto check_runs = [](double runs) {
        if (runs > lab_limit::runs)
            throw Refusal(
                422,
                fmt::format("the scenario has at least {:.0f} runs; the lab's limit is {}, so use the command line",
                            runs, lab_limit::runs));
    };
    // Checking each point of a huge sweep would take long.
    if (const Value* sweep = document.find("sweep")) check_runs(static_cast<double>(Sweep::points_in(*sweep)));
    const Scenario& scenario =
        experiment_.emplace(std::move(document), inputs_, [this](const std::string& text) { warn(text); }).scenario();
    if (scenario.first_command().present())
        throw Refusal(403,
                      "the lab never starts an external strategy's program; run the scenario on the command line, with "
                      "--allow-external");
    check_runs(static_cast<double>(scenario.grid().runs()));
    return *experiment_;
}

RunOptions LabRequest::run_options() {
    return {.jobs = cores_, .warn = [this](const std::string& text) { warn(text); }};
}

Value LabRequest::warnings() const { return texts_value(warnings_); }

Value LabRequest::document_of(const Scenario& scenario) const {
    return with_paths_as(scenario, [this](const std::filesystem::path& path) { return name_of(path); });
}

std::string LabRequest::name_of(const std::filesystem::path& file) const {
    const std::filesystem::path real = std::filesystem::weakly_canonical(std::filesystem::absolute(file));
    for (const std::filesystem::path& root : {std::filesystem::current_path(), folders_.own}) {
        if (!root.empty() && is_within(real, root)) return real.lexically_relative(root);
    }
    return bundled_link / real.lexically_relative(folders_.bundled);
}

}  // namespace loadstone
