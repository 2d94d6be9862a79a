"""Which method and stored model `--method` names."""

from ici_assets.cohorts.wording import examples
from ici_assets.errors import IciError
from ici_assets.methods import signatures
from ici_assets.methods.clinical_scores import PDL1
from ici_assets.methods.method import Method, measured
from ici_assets.methods.model import Model
from ici_assets.methods.registry import all_methods
from ici_assets.methods.tmb_tgfb_classifiers import CLASSIFIERS
from ici_assets.prediction.learnt import Learnt
from ici_assets.settings import Settings


def choose(name: str, learnt: Learnt, settings: Settings) -> tuple[Method, Model | None]:
    """A method's name stands for its model of the most patients, for response if there is one."""
    if name == PDL1.name:
        raise IciError(
            "--method: pdl1 ranks staining within a cohort, since assays differ, and cannot score "
            "a patient alone. consensus reads the staining."
        )
    own = signatures.own_methods(learnt.rows("FROM signatures"))
    methods = all_methods(settings) | {method.name: method for method in own}
    del methods[PDL1.name]
    fixed = [method.name for method in methods.values() if method.estimator is None]
    if name in fixed:
        return methods[name], None
    found = learnt.rows(
        "FROM models WHERE ? IN (method, model_id) AND list_contains(?, method) "
        "ORDER BY endpoint <> 'response', n DESC, model_id LIMIT 1",
        name,
        [*methods, *(classifier.name for classifier in CLASSIFIERS)],
    )
    if found.empty:
        stored = learnt.rows("SELECT DISTINCT method FROM models")["method"]
        raise IciError(
            f"--method: {name!r} is not a signature or a model that can score new patients. "
            f"There are {examples([*stored, *fixed], 200)}."
        )
    values = learnt.rows("FROM model_coefficients WHERE model_id = ?", found["model_id"][0])
    [model] = Model.from_tables(found, values)
    return methods.get(model.method) or _on_its_genes(model), model


def _on_its_genes(model: Model) -> Method:
    """For the TMB/TGF-beta classifiers, which learn from no outcome and so are not registered."""
    return Method(model.method, "", lambda cohort, _: measured(cohort.expression, model.features))
