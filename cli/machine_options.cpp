#include "machine_options.h"

#include "opentpc/driver/config.h"

namespace opentpc::cli {

Option configOption() { return {"--config", Arity::Optional, "FILE", "A machine, as changes to the built-in Gaudi2"}; }

Option setOption() { return {"--set", Arity::Many, "KEY=VALUE", "Change one key of the config, such as cores=1"}; }

isa::Target chosenTarget(const Arguments& arguments) {
  isa::Target target = driver::defaultTarget();
  if (const auto* config = arguments.find("--config")) driver::applyConfig(target, config->text);
  for (const driver::Word& setting : arguments.all("--set")) driver::applySetting(target, setting);
  return target;
}

}  // namespace opentpc::cli
