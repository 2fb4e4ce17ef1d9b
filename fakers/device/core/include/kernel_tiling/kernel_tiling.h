// The tiling structs of the high-level library, which the built-in core does not have.
#pragma once
