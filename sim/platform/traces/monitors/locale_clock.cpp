#include "sim/platform/traces/monitors/locale_clock.hpp"

#include <unictype.h>
#include <unistr.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "sim/base/text.hpp"
#include "sim/tables/written_time.hpp"

namespace loadstone {
namespace {

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

template <class Test>
std::string_view take_while(std::string_view& text, Test test) {
    const std::string_view taken(text.begin(), std::ranges::find_if_not(text, test));
    text.remove_prefix(taken.size());
    return taken;
}

std::string_view first_word(std::string_view text) {
    text = trim(text);
    return take_while(text, [](char c) { return !is_space(c); });
}

bool is_zone_or_half(std::string_view word) {
    return may_follow_clock(word) || (word.starts_with('+') && is_zone_offset(word));
}

/// Headings, devices and figures are none of these.
bool is_clock_word(std::string_view word) {
    return !word.empty() && (is_zone_or_half(word) || !is_ascii(word.front()) ||
                             (is_letter(word.front()) && word.ends_with('.') && word.size() <= 4));
}

/// The minutes or seconds, after a colon, a point or a word such as `時`.
std::optional<double> take_sixtieths(std::string_view& text) {
    std::string_view rest = text;
    const bool has_word = !take_while(rest, [](char c) { return !is_ascii(c); }).empty();
    const bool has_mark = has_word ? rest.starts_with(' ') : rest.starts_with(':') || rest.starts_with('.');
    if (!has_word && !has_mark) return std::nullopt;
    if (has_mark) rest.remove_prefix(1);
    const std::string_view digits = take_while(rest, is_digit);
    // Odia writes no leading zero.
    if (digits.size() < (text.starts_with(':') ? 1U : 2U) || digits.size() > 2 || *parse_number(digits) > 60)
        return std::nullopt;
    text = rest;
    return parse_number(digits);
}

void add_word(LocaleClock& clock, std::string_view word) {
    std::string plain = lower_case(word);
    std::erase(plain, '.');
    if (plain != "am" && plain != "pm" && is_zone_or_half(word)) {
        clock.zone = word;
    } else {
        clock.other_words += plain;
    }
}

}  // namespace

std::optional<LocaleClock> take_clock(std::string_view& line) {
    LocaleClock clock;
    std::string_view rest = trim(line);
    if (const std::string_view word = first_word(rest); word.size() == 10 && std::ranges::all_of(word, is_digit)) {
        line = rest.substr(word.size());
        return LocaleClock{.time = *parse_number(word), .is_since_1970 = true};
    }
    const auto take_words = [&](auto is_wanted) {
        for (std::string_view word; is_wanted(word = first_word(rest)); rest = trim(rest).substr(word.size()))
            add_word(clock, word);
        rest = trim(rest);
    };
    // Words with a colon label the averages.
    take_words([](std::string_view word) {
        return is_clock_word(word) && (is_zone_or_half(word) || (std::ranges::none_of(word, is_digit) &&
                                                                 !word.ends_with(':') && !word.ends_with("：")));
    });
    add_word(clock, take_while(rest, [](char c) { return !is_ascii(c) || c == '.'; }));

    const std::string_view hours = take_while(rest, is_digit);
    // Two numbers with a point between are a figure, except after Norwegian's `kl.`
    const bool needs_seconds = !rest.starts_with(':') && clock.other_words != "kl";
    const std::optional<double> minutes = take_sixtieths(rest);
    const std::optional<double> seconds = take_sixtieths(rest);
    if (hours.empty() || hours.size() > 2 || !minutes || (needs_seconds && !seconds)) return std::nullopt;
    clock.time = *parse_number(hours) * 3600 + *minutes * 60 + seconds.value_or(0);
    if (clock.time > one_day) return std::nullopt;

    const std::string_view joined = take_while(rest, [](char c) { return !is_space(c); });
    if (joined.find_first_of(",;|\"") != std::string_view::npos) return std::nullopt;
    if (const std::optional<double> fraction = parse_number(joined); fraction && joined.starts_with('.')) {
        clock.time += *fraction;
    } else {
        add_word(clock, joined);
    }
    take_words(is_clock_word);
    if (clock.other_words == "am" || clock.other_words == "pm") {
        clock.time = std::fmod(clock.time, one_day / 2) + (clock.other_words == "pm" ? one_day / 2 : 0);
        clock.other_words.clear();
    }
    line = rest;
    return clock;
}

std::string with_plain_digits_and_spaces(std::string_view text) {
    std::string plain;
    while (true) {
        plain += take_while(text, is_ascii);
        if (text.empty()) return plain;
        ucs4_t character = 0;
        const auto size = static_cast<std::size_t>(
            ::u8_mbtouc(&character, reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
        const int digit = ::uc_decimal_value(character);
        if (digit >= 0) {
            plain += std::to_string(digit);
        } else {
            plain += ::uc_is_property_space(character) ? " " : text.substr(0, size);
        }
        text.remove_prefix(size);
    }
}

}  // namespace loadstone
