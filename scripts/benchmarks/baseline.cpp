// The benchmark's baseline: a master and workers as one would write them with SimGrid's mailboxes, for one run a
// process. A task is three messages: a request, the task and its result.
// Usage: baseline PLATFORM TASKS FLOPS INPUT_BYTES OUTPUT_BYTES. It prints the simulated time.

#include <cstdint>
#include <iostream>
#include <memory>
#include <simgrid/s4u.hpp>
#include <string>
#include <vector>

#include "sim/engine/simgrid_versions.hpp"

namespace {

namespace s4u = simgrid::s4u;

struct Job {
    std::size_t tasks;
    double flops;
    std::uint64_t input_bytes;
    std::uint64_t output_bytes;
};

struct Message {
    enum class Kind { request, task, result, stop };
    Kind kind;
    s4u::Mailbox* reply_to;
};

void send(s4u::Mailbox* to, Message message, std::uint64_t bytes) {
    to->put_init(std::make_unique<Message>(message).release(), bytes)->detach();
}

void master(const Job& job, std::size_t workers) {
    s4u::Mailbox* const inbox = s4u::Mailbox::by_name("master");
    std::size_t assigned = 0;
    std::size_t results = 0;
    while (results < job.tasks || workers > 0) {
        const std::unique_ptr<Message> message = inbox->get_unique<Message>();
        if (message->kind == Message::Kind::result) {
            if (++results == job.tasks) std::cout << s4u::Engine::get_clock() << '\n';
        } else if (assigned < job.tasks) {
            ++assigned;
            send(message->reply_to, {Message::Kind::task, inbox}, job.input_bytes);
        } else {
            --workers;
            send(message->reply_to, {Message::Kind::stop, inbox}, 0);
        }
    }
}

void worker(const Job& job) {
    s4u::Mailbox* const inbox = s4u::Mailbox::by_name(s4u::this_actor::get_host()->get_name());
    s4u::Mailbox* const boss = s4u::Mailbox::by_name("master");
    send(boss, {Message::Kind::request, inbox}, 0);
    while (inbox->get_unique<Message>()->kind == Message::Kind::task) {
        send(boss, {Message::Kind::request, inbox}, 0);
        s4u::this_actor::execute(job.flops);
        send(boss, {Message::Kind::result, inbox}, job.output_bytes);
    }
}

}  // namespace

int main(int count, char** arguments) {
    const s4u::Engine engine(&count, arguments);
    const std::vector<std::string> words(arguments, arguments + count);
    if (words.size() != 6) {
        std::cerr << "usage: baseline PLATFORM TASKS FLOPS INPUT_BYTES OUTPUT_BYTES\n";
        return 2;
    }
    const Job job{std::stoul(words[2]), std::stod(words[3]), std::stoul(words[4]), std::stoul(words[5])};
    engine.load_platform(words[1]);
    const std::vector<s4u::Host*> hosts = engine.get_all_hosts();
    for (s4u::Host* host : hosts) {
        if (host->get_name() == "master") {
            loadstone::start_simgrid_actor(host, [&] { master(job, hosts.size() - 1); });
        } else {
            loadstone::start_simgrid_actor(host, [&] { worker(job); });
        }
    }
    engine.run();
}
