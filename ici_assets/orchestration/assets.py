"""Each pipeline step as Dagster assets, and the asset that publishes them."""

from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg

from ici_assets.errors import IciError
from ici_assets.orchestration.metadata import describe, table_metadata
from ici_assets.orchestration.resources import planner_of
from ici_assets.pipeline.backlog import open_warehouse
from ici_assets.pipeline.builder import Builder, InvalidOutput, Outcome
from ici_assets.pipeline.step import Scope, Step
from ici_assets.pipeline.steps import STEPS
from ici_assets.store.hashes import text_hash
from ici_assets.store.publishing import publish
from ici_assets.store.query import query
from ici_assets.store.tables.lineage import WAREHOUSE

PARTITIONS_NAME = "cohort"
COHORT_PARTITIONS = dg.DynamicPartitionsDefinition(name=PARTITIONS_NAME)
RESOURCES = {"folders", "settings"}

_VALID = "Keys are unique and values in range. Output that fails is never stored."


def step_assets(step: Step, mark: str) -> dg.AssetsDefinition:
    per_cohort = step.scope is Scope.COHORT
    asset_of = {table: name for name, table in step.assets.items()}
    specs = [
        dg.AssetSpec(
            name,
            deps=step.reads,
            description=mark
            + table.description
            + (f" Its rows are published in `{table.name}`." if step.prefix else ""),
            group_name=step.group,
            kinds={"duckdb"},
            partitions_def=COHORT_PARTITIONS if per_cohort else None,
            metadata=table_metadata(table),
        )
        for name, table in step.assets.items()
    ]
    checks = [dg.AssetCheckSpec("valid", asset=name, description=_VALID) for name in step.assets]
    checks += [
        dg.AssetCheckSpec(check.name, asset=asset_of[check.table], description=check.description)
        for check in step.checks
    ]

    @dg.multi_asset(
        name=step.name, specs=specs, check_specs=checks, required_resource_keys=RESOURCES
    )
    def build(context: dg.AssetExecutionContext) -> Iterator[Any]:
        planner = planner_of(context.resources)
        try:
            open_warehouse(planner)
            outcomes = Builder(planner).build(step, context.partition_key if per_cohort else None)
        except IciError as error:
            if isinstance(error, InvalidOutput) and error.table in asset_of:
                yield check_result(asset_of[error.table], "valid", [str(error)], "ERROR")
            raise dg.Failure(str(error), allow_retries=False) from None
        for name, table in step.assets.items():
            hashes = " ".join(outcome.record.parts[table.name].sha256 for outcome in outcomes)
            yield dg.MaterializeResult(
                asset_key=name,
                metadata=describe(planner.store, table, outcomes),
                data_version=dg.DataVersion(text_hash(hashes)),
            )
            yield check_result(name, "valid", [], "ERROR")
        for check in step.checks:
            yield check_result(
                asset_of[check.table], check.name, _faults(check.name, outcomes), "WARN"
            )

    return build


def warehouse_asset(mark: str) -> dg.AssetsDefinition:
    read = {asset for step in STEPS for asset in step.reads}
    # Enough to run last: every step has an asset that leads to one of these.
    last = [name for step in STEPS if read.isdisjoint(step.assets) for name in step.assets]

    @dg.asset(
        name=WAREHOUSE.name,
        deps=last,
        description=f"{mark}Publishes every finished result as ici.duckdb. {WAREHOUSE.description}",
        group_name="publish",
        kinds={"duckdb"},
        metadata=table_metadata(WAREHOUSE),
        check_specs=[
            dg.AssetCheckSpec(
                "cohorts_current",
                asset=WAREHOUSE.name,
                description="No cohort is refused or stale.",
            )
        ],
        required_resource_keys=RESOURCES,
    )
    def warehouse(context: dg.AssetExecutionContext) -> dg.MaterializeResult:
        planner = planner_of(context.resources)
        open_warehouse(planner)
        changed = publish(planner.store)
        with query(planner.places.warehouse, "FROM cohort_status") as (_, rows):
            statuses = list(rows)
        faults = [f"{name}: {reason}" for name, _, reason in statuses if reason]
        return dg.MaterializeResult(
            metadata={
                "database": dg.MetadataValue.path(planner.store.layout.database),
                "changed": changed,
                "cohorts": len(statuses),
                "simulated": planner.store.simulated,
            },
            check_results=[check_result(WAREHOUSE.name, "cohorts_current", faults, "WARN")],
        )

    return warehouse


def _faults(check: str, outcomes: Sequence[Outcome]) -> list[str]:
    records = (outcome.record for outcome in outcomes)
    return [f"{r.cohort or 'reference'}: {r.faults[check]}" for r in records if check in r.faults]


def check_result(asset: str, check: str, faults: list[str], severity: str) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        asset_key=asset,
        check_name=check,
        passed=not faults,
        severity=dg.AssetCheckSeverity(severity),
        metadata={"found": dg.MetadataValue.text("\n".join(faults))} if faults else {},
    )
