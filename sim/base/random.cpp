#include "sim/base/random.hpp"

#include <boost/random/exponential_distribution.hpp>
#include <boost/random/gamma_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>

namespace loadstone {
namespace {

constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15U;

constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

}  // namespace

StreamKey::StreamKey(std::uint64_t seed) : hash_(mix(seed + golden_gamma)) {}

StreamKey StreamKey::with(std::string_view name) const {
    StreamKey key = with_number(static_cast<std::int64_t>(name.size()));
    for (const char c : name) key = key.with_number(static_cast<unsigned char>(c));
    return key;
}

StreamKey StreamKey::with_number(std::int64_t number) const {
    return StreamKey(hash_ ^ mix(static_cast<std::uint64_t>(number) * golden_gamma + 1));
}

RandomStream::result_type RandomStream::operator()() {
    state_ += golden_gamma;
    return mix(state_);
}

double RandomStream::uniform(double low, double high) {
    return low + (high - low) * boost::random::uniform_01<double>()(*this);
}

std::size_t RandomStream::index(std::size_t count) {
    return boost::random::uniform_int_distribution<std::size_t>(0, count - 1)(*this);
}

double RandomStream::normal(double mean, double deviation) {
    return mean + deviation * boost::random::normal_distribution<double>()(*this);
}

double RandomStream::exponential(double mean) {
    return mean * boost::random::exponential_distribution<double>()(*this);
}

double RandomStream::gamma(double shape, double scale) {
    return boost::random::gamma_distribution<double>(shape, scale)(*this);
}

}  // namespace loadstone
