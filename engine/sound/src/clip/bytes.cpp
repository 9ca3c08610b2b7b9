#include "bytes.hpp"

#include <algorithm>

namespace orrery::clip {

std::string_view Bytes::peek(std::uint64_t at, std::size_t count) {
    if (at >= size_) return {};
    count = std::min(count, size_ - at);
    if (at < window_at_ || at + count > window_at_ + window_.size()) {
        window_at_ = at;
        window_.resize(std::min(std::max<std::size_t>(count, 65'536), size_ - at));
        if (!file_.seekg(static_cast<std::streamoff>(at)).read(window_.data(), std::ssize(window_)))
            throw Fault{at, "cannot read it"};
    }
    return std::string_view(window_).substr(at - window_at_, count);
}

std::string_view Bytes::need(std::uint64_t at, std::size_t count, std::string_view what) {
    const std::string_view found = peek(at, count);
    if (found.size() < count) throw Fault{size_, "the file is cut off in " + std::string(what)};
    return found;
}

} // namespace orrery::clip
