"""The module that `.allennlp_plugins` names. Importing it registers every component in this folder."""

from allennlp.common.util import import_module_and_submodules

import_module_and_submodules("drsalign.training")
