#include "sim/os/folder_lock.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "sim/base/problem.hpp"

namespace loadstone {
namespace {

bool is_still_named(const Descriptor& file, const std::filesystem::path& path) {
    struct stat opened {};
    struct stat named {};
    return ::fstat(file.number(), &opened) == 0 && ::stat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

}  // namespace

FolderLock::FolderLock(const std::filesystem::path& folder) : path_(folder / file_name) {
    std::error_code error;
    if (std::filesystem::exists(folder, error) && !std::filesystem::is_directory(folder, error)) {
        throw InputError({folder}, "this is a file, not a folder for results");
    }
    std::filesystem::create_directories(folder, error);
    if (error) throw std::system_error(error, "cannot make the folder " + folder.string());
    // The last holder removes the file, perhaps between our opening it and locking it.
    do {
        file_ = Descriptor(::open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
        if (!file_.is_open()) throw_system_error("cannot write in " + folder.string());
        if (::lockf(file_.number(), F_TLOCK, 0) == 0) continue;
        if (errno != EACCES && errno != EAGAIN) throw_system_error("cannot lock " + path_.string());
        throw InputError({folder}, "another process is writing this folder; wait for it, or choose another folder");
    } while (!is_still_named(file_, path_));
}

FolderLock::~FolderLock() { ::unlink(path_.c_str()); }

}  // namespace loadstone
