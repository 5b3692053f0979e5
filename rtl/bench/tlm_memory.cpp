#include "tlm_memory.h"

namespace opentpc::rtl {

TlmMemory::TlmMemory(const sc_core::sc_module_name& name) : sc_module(name) {
  socket.register_b_transport(this, &TlmMemory::transport);
  SC_METHOD(showState);
  sensitive << clock.pos();
}

void TlmMemory::configure(const Setup& setup) {
  storage_ = setup.storage;
  latency_ = cycles(setup.latency);
  accessTime_ = sixteenths(setup.sixteenthsPerAccess);
  busyUntil_ = sc_core::SC_ZERO_TIME;
}

void TlmMemory::transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  bool isDone = true;
  if (payload.get_command() == tlm::TLM_IGNORE_COMMAND) {
    const sc_core::sc_time start = std::max(busyUntil_, startOfCycle());
    busyUntil_ = start + accessTime_;
    delay += start + latency_ - sc_core::sc_time_stamp();
  } else {
    const auto* extension = payload.get_extension<TransferExtension>();
    const auto data = std::as_writable_bytes(std::span(payload.get_data_ptr(), payload.get_data_length()));
    isDone = storage_->transfer({extension->port, payload.is_write(), extension->rmw, payload.get_address(), data});
  }
  payload.set_response_status(isDone ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE);
}

void TlmMemory::showState() {
  ready = busyUntil_ < startOfCycle() + cycles(1);
  idle = busyUntil_ <= startOfCycle();
}

}  // namespace opentpc::rtl
