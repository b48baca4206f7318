#include "files.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>
#include <utility>

#include "failure.hpp"
#include "text.hpp"

namespace byway::cli {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail_to_write(const fs::path& file, std::error_code error) {
    throw FileError(file, "cannot be written: " + error.message());
}

}  // namespace

std::string extension_of(const fs::path& file) { return lower_case(file.extension().string()); }

std::string read_file(const fs::path& file) {
    const Stream stream(std::fopen(file.string().c_str(), "rb"));
    if (!stream) {
        throw FileError(file, "cannot be opened: " + last_error().message());
    }
    std::string bytes;
    std::array<char, 65536> block{};
    while (std::feof(stream.get()) == 0) {
        const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get());
        if (std::ferror(stream.get()) != 0) {
            throw FileError(file, "cannot be read: " + last_error().message());
        }
        bytes.append(block.data(), count);
    }
    return bytes;
}

OutputFile::OutputFile(fs::path file, const fs::path& input) : name_(std::move(file)) {
    std::error_code error;
    if (fs::equivalent(name_, input, error)) {
        throw UsageError(name_.string() + ": the output would overwrite the input; give it another name");
    }
    target_ = fs::weakly_canonical(name_, error);
    if (error) {
        fail_to_write(name_, error);
    }
    if (const fs::file_status status = fs::status(target_, error); fs::exists(status)) {
        if (!fs::is_regular_file(status)) {
            throw FileError(name_, "cannot be written: it is a folder or a device");
        }
        // Renaming would replace a read-only file without a word.
        if ((status.permissions() & fs::perms::owner_write) == fs::perms::none) {
            throw FileError(name_, "cannot be written: it is read-only");
        }
    }
    const Draft trial(*this);
}

void OutputFile::write(std::string_view bytes) const {
    Draft draft(*this);
    draft.append(bytes);
    draft.finish();
}

OutputFile::Draft::Draft(const OutputFile& file)
    : file_(&file),
      path_(file.target_.parent_path() / fmt::format(".byway-{:08x}.tmp", std::random_device()())),
      stream_(std::fopen(path_.string().c_str(), "wbx")) {
    if (!stream_) {
        fail_to_write(file_->name_, last_error());
    }
}

OutputFile::Draft::~Draft() {
    stream_.reset();
    std::error_code ignored;
    fs::remove(path_, ignored);
}

void OutputFile::Draft::append(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) {
        fail_to_write(file_->name_, last_error());
    }
}

void OutputFile::Draft::give_up_if_interrupted() const {
    if (DeferredSignals::is_pending()) {
        throw FileError(file_->name_, "was not written, because of an interrupt");
    }
}

void OutputFile::Draft::finish() {
    if (!flush_to_disk(stream_.get()) || std::fclose(stream_.release()) != 0) {
        fail_to_write(file_->name_, last_error());
    }
    std::error_code error;
    if (const fs::file_status old = fs::status(file_->target_, error); fs::exists(old)) {
        fs::permissions(path_, old.permissions(), error);  // not every file system has them
    }
    fs::rename(path_, file_->target_, error);
    if (error) {
        fail_to_write(file_->name_, error);
    }
}

}  // namespace byway::cli
