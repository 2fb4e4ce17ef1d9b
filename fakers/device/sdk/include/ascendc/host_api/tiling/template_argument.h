// An installed SDK has the template keys' header under this name too. The prelude has included it.
#pragma once
