#include "sim/base/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "sim/base/problem.hpp"
#include "sim/base/text.hpp"

namespace loadstone {
namespace {

struct Suffix {
    std::string name;
    Unit unit;
    double multiplier;
    double divisor = 1;  ///< Dividing by 1e6 is exact where multiplying by 1e-6 is not
    bool simgrid_knows = true;
};

std::vector<Suffix> make_suffixes() {
    std::vector<Suffix> all{
        {"s", Unit::seconds, 1},       {"ms", Unit::seconds, 1, 1e3},        {"us", Unit::seconds, 1, 1e6},
        {"ns", Unit::seconds, 1, 1e9}, {"ps", Unit::seconds, 1, 1e12},       {"µs", Unit::seconds, 1, 1e6, false},
        {"m", Unit::seconds, 60},      {"min", Unit::seconds, 60, 1, false}, {"h", Unit::seconds, 3600},
        {"d", Unit::seconds, 86400},   {"w", Unit::seconds, 604800}};
    const std::array<std::string, 9> decimal{"", "k", "M", "G", "T", "P", "E", "Z", "Y"};
    const std::array<std::string, 9> binary{"", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei", "Zi", "Yi"};
    const std::array<std::string, 9> spelled{"", "kilo", "mega", "giga", "tera", "peta", "exa", "zeta", "yotta"};
    const auto add_data_units = [&all](const std::string& prefix, double factor) {
        all.push_back({prefix + "B", Unit::bytes, factor});
        all.push_back({prefix + "b", Unit::bytes, factor, 8});
        all.push_back({prefix + "Bps", Unit::bandwidth, factor});
        all.push_back({prefix + "bps", Unit::bandwidth, factor, 8});
    };
    for (std::size_t power = 0; power < decimal.size(); ++power) {
        const double factor = std::pow(1000.0, static_cast<double>(power));
        all.push_back({decimal[power] + "f", Unit::flops, factor});
        all.push_back({spelled[power] + "flops", Unit::flops, factor});
        add_data_units(decimal[power], factor);
        if (power == 0) continue;
        all.push_back({decimal[power] + "flops", Unit::flops, factor, 1, false});
        add_data_units(binary[power], std::pow(1024.0, static_cast<double>(power)));
    }
    return all;
}

const std::vector<Suffix>& suffixes() {
    static const std::vector<Suffix> all = make_suffixes();
    return all;
}

const Suffix* find_suffix(std::string_view name) {
    for (const Suffix& suffix : suffixes()) {
        if (suffix.name == name) return &suffix;
    }
    return nullptr;
}

struct Written {
    double number;
    std::string_view suffix;
};

std::optional<Written> split_quantity(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    double number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || !std::isfinite(number)) return std::nullopt;
    return Written{number, trim(text.substr(static_cast<std::size_t>(stop - text.data())))};
}

std::string_view example_of(Unit unit) {
    switch (unit) {
        case Unit::seconds: return R"(seconds, or a time such as "50us" or "2h")";
        case Unit::flops: return R"(flops, or an amount such as "500Mf" or "2Gf")";
        case Unit::bytes: return R"(bytes, or a size such as "17kB" or "2MiB")";
        case Unit::bandwidth: return R"(bytes a second, or a rate such as "100Mbps" or "125MBps")";
        case Unit::none: break;
    }
    return "a plain number";
}

}  // namespace

std::optional<double> parse_quantity(std::string_view text, Unit unit) {
    const std::optional<Written> written = split_quantity(text);
    if (!written) return std::nullopt;
    if (written->suffix.empty()) return written->number;
    const Suffix* suffix = find_suffix(written->suffix);
    if (suffix == nullptr || suffix->unit != unit) return std::nullopt;
    const double amount = written->number * suffix->multiplier / suffix->divisor;
    return std::isfinite(amount) ? std::optional(amount) : std::nullopt;
}

std::optional<Unit> unit_of(std::string_view text) {
    const std::optional<Written> written = split_quantity(text);
    if (!written) return std::nullopt;
    if (written->suffix.empty()) return Unit::none;
    const Suffix* suffix = find_suffix(written->suffix);
    return suffix != nullptr ? std::optional(suffix->unit) : std::nullopt;
}

bool is_simgrid_quantity(std::string_view text) {
    const std::optional<Written> written = split_quantity(text);
    if (!written || std::ranges::any_of(text, is_space)) return false;
    const Suffix* suffix = find_suffix(written->suffix);
    return written->suffix.empty() || (suffix != nullptr && suffix->simgrid_knows);
}

std::string explain_bad_quantity(std::string_view text, Unit unit) {
    const std::string expected = fmt::format("give {}", example_of(unit));
    const std::optional<Written> written = split_quantity(text);
    if (!written) return fmt::format("{} is not a number; {}", in_quotes(text), expected);
    if (written->suffix.starts_with(',')) {
        return fmt::format("{} has a comma; write a decimal point, and nothing between thousands", in_quotes(text));
    }
    if (const Suffix* other = find_suffix(written->suffix); other != nullptr && other->unit != unit) {
        return fmt::format("{} is in {}; {}", in_quotes(text), unit_name(other->unit), expected);
    }
    return fmt::format("{} has an unknown unit; {}", in_quotes(text), expected);
}

std::string_view unit_name(Unit unit) {
    switch (unit) {
        case Unit::seconds: return "seconds";
        case Unit::flops: return "flops";
        case Unit::bytes: return "bytes";
        case Unit::bandwidth: return "bytes a second";
        case Unit::none: break;
    }
    return "";
}

std::string format_quantity(double amount, Unit unit) {
    if (unit == Unit::none) return fmt::format("{:.4g}", amount);
    if (unit == Unit::seconds) {
        const double size = std::abs(amount);
        if (size >= 1e3 && size < 1e9) return fmt::format("{:.0f} s", amount);
        if (size >= 0.1 || size == 0) return fmt::format("{:.4g} s", amount);
        if (size >= 1e-3) return fmt::format("{:.4g} ms", amount * 1e3);
        return size >= 1e-6 ? fmt::format("{:.4g} us", amount * 1e6) : fmt::format("{:.4g} ns", amount * 1e9);
    }
    const std::array<std::string_view, 7> prefixes{"", "k", "M", "G", "T", "P", "E"};
    std::size_t power = 0;
    for (; std::abs(amount) >= 1000 && power + 1 < prefixes.size(); ++power) amount /= 1000;
    const std::string_view data_unit = unit == Unit::bytes ? "B" : "Bps";
    return fmt::format("{:.4g} {}{}", amount, prefixes[power], unit == Unit::flops ? "f" : data_unit);
}

}  // namespace loadstone
