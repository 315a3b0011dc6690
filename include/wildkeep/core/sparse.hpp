// A value that is nearly always its default, and costs one pointer while it is.
#pragma once

#include <memory>

namespace wildkeep {

template <typename T>
class Sparse {
public:
    Sparse() = default;
    Sparse(const Sparse& other) : value_(other.value_ ? std::make_unique<T>(*other.value_) : nullptr) {}
    Sparse(Sparse&&) noexcept = default;
    Sparse& operator=(const Sparse& other) { return *this = Sparse{other}; }
    Sparse& operator=(Sparse&&) noexcept = default;
    ~Sparse() = default;

    const T& operator*() const {
        static const T blank{};
        return value_ ? *value_ : blank;
    }
    const T* operator->() const { return &**this; }

    T& edit() {
        if (!value_) {
            value_ = std::make_unique<T>();
        }
        return *value_;
    }

    void reset() { value_.reset(); }

private:
    std::unique_ptr<T> value_;
};

} // namespace wildkeep
