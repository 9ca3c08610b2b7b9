#include "document/claim.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace orrery::editor {

// A folder takes only shared locks. So this takes one on the number's byte, and then asks whether it is alone there.
Claim::Claim(const std::filesystem::path& folder, std::uint64_t number)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    struct flock byte{};
    byte.l_type = F_RDLCK;
    byte.l_whence = SEEK_SET;
    byte.l_start = static_cast<off_t>(number % INT64_MAX);
    byte.l_len = 1;
    if (descriptor_ < 0 || ::fcntl(descriptor_, F_OFD_SETLK, &byte) != 0) return;
    byte.l_type = F_WRLCK;
    contested_ = ::fcntl(descriptor_, F_OFD_GETLK, &byte) == 0 && byte.l_type != F_UNLCK;
}

Claim::~Claim() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

} // namespace orrery::editor
