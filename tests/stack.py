"""template.yaml, as written and as CloudFormation sees it."""

from functools import cache
from pathlib import Path

from samtranslator.translator.transform import transform
from samtranslator.yaml_helper import yaml_parse

ROOT = Path(__file__).parents[1]


def template(path=ROOT / "template.yaml"):
    return yaml_parse(path.read_text(encoding="utf-8"))


@cache
def transformed():
    written = template()
    for resource in written["Resources"].values():
        for name in resource.get("Properties", {}).keys() & {"CodeUri", "ContentUri"}:
            resource["Properties"][name] = "s3://as-if/packaged"
    return transform(written, {}, None)["Resources"]


def of_type(resources, kind):
    return {name: resource["Properties"] for name, resource in resources.items() if resource["Type"] == kind}


def logical_id(function):
    return f"{function.title()}Function"


def layers_of(references, architecture):
    """The names of a function's layers in a stack with this Architecture."""

    def chosen(reference):
        match reference:
            case {"Fn::If": [condition, then, otherwise]}:
                return then if holds(condition, architecture) else otherwise
        return reference

    return [chosen(reference)["Ref"] for reference in references]


def holds(condition, architecture):
    return template()["Conditions"][condition] == {"Fn::Equals": [{"Ref": "Architecture"}, architecture]}
