// A member whose type need only be declared, so that a change to one feature's header recompiles only its users.
#pragma once

#include <memory>

namespace wildkeep {

/// Behaves as the value. Its owner's header says `extern template class Boxed<T>`, and one source instantiates it.
template <typename T>
class Boxed {
public:
    Boxed();
    Boxed(const Boxed& other);
    Boxed(Boxed&& other) noexcept;
    Boxed& operator=(const Boxed& other);
    Boxed& operator=(Boxed&& other) noexcept;
    ~Boxed();

    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return value_.get(); }
    const T* operator->() const { return value_.get(); }

private:
    std::unique_ptr<T> value_;
};

template <typename T>
Boxed<T>::Boxed() : value_(std::make_unique<T>()) {}

template <typename T>
Boxed<T>::Boxed(const Boxed& other) : value_(std::make_unique<T>(*other)) {}

template <typename T>
Boxed<T>::Boxed(Boxed&& other) noexcept = default;

template <typename T>
Boxed<T>& Boxed<T>::operator=(const Boxed& other) {
    if (this != &other) {
        value_ = std::make_unique<T>(*other);
    }
    return *this;
}

template <typename T>
Boxed<T>& Boxed<T>::operator=(Boxed&& other) noexcept = default;

template <typename T>
Boxed<T>::~Boxed() = default;

} // namespace wildkeep
