"""The template under the real SAM CLI and cfn-lint, which all work offline."""

import io
import json
import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
from werkzeug import Request, Response

from infra.bundle import BUNDLE, ROOT
from infra.deploy import PARAMETERS
from tests.support import aws
from tests.support.lambda_runtime import MAX_ZIP_BYTES
from tests.support.template import FUNCTIONS

TOOLS = ROOT / ".venv-sam/bin"
REFUSAL = "<ErrorResponse><Error><Code>ValidationError</Code><Message>No</Message></Error></ErrorResponse>"
TRANSLATE = """
import json, sys
from samtranslator.translator.transform import transform
from samtranslator.yaml_helper import yaml_parse

template = yaml_parse(open("template.yaml").read())
template["Globals"]["Function"]["CodeUri"] = "s3://bucket/lambda.zip"
json.dump(transform(template, {}, None), sys.stdout)
"""


@pytest.fixture
def run(aws_endpoint, tmp_path):
    # Or the SAM CLI would go and look for a newer version of itself.
    (tmp_path / "metadata.json").write_text(json.dumps({"lastVersionCheck": time.time()}))
    quiet = {"SAM_CLI_TELEMETRY": "0", "__SAM_CLI_APP_DIR": str(tmp_path)}

    def run(*command, status=0, **variables):
        environment = {key: value for key, value in os.environ.items() if key not in PARAMETERS.values()}
        environment |= quiet | variables
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


def test_sam_finds_the_template_valid(run):
    assert "is a valid SAM Template" in run(TOOLS / "sam", "validate", "--lint", "--template=template.yaml")


def test_cfn_lint_passes_the_template_and_what_sam_makes_of_it(run, tmp_path):
    translated = tmp_path / "translated.json"
    translated.write_text(run(TOOLS / "python", "-c", TRANSLATE))
    kinds = [each["Type"] for each in json.loads(translated.read_text())["Resources"].values()]
    assert kinds.count("AWS::Lambda::Function") == len(FUNCTIONS)
    assert {"AWS::Scheduler::Schedule", "AWS::Lambda::EventSourceMapping"} <= set(kinds)
    assert not run(Path(sys.executable).with_name("cfn-lint"), "template.yaml", translated).strip()


def test_the_deploy_script_has_sam_build_upload_the_bundle_and_ask_for_the_stack(run, tmp_path):
    """moto cannot make this stack, nor SAM's own bucket. So SAM is given a bucket, and refused at the end."""
    asked = {}

    def refusing_the_change_set(app):
        def answer(environ, start_response):
            request = Request(environ)
            environ["wsgi.input"] = io.BytesIO(request.get_data())
            if request.form.get("Action") != "CreateChangeSet":
                return app(environ, start_response)
            asked.update(request.form.items())
            return Response(REFUSAL, 400)(environ, start_response)

        return answer

    sam = tmp_path / "sam"
    sam.write_text(f'#!/usr/bin/env bash\nexec "{TOOLS}/sam" "${{@/--resolve-s3/--s3-bucket=code}}"\n')
    sam.chmod(0o700)
    with aws.moto_server(refusing_the_change_set) as endpoint:
        s3 = aws.client("s3", endpoint)
        s3.create_bucket(Bucket="code")
        command = (sys.executable, "-m", "infra.deploy", "ours", sam)
        said = run(*command, status=1, AWS_ENDPOINT_URL=endpoint, SLACK_BOT_TOKEN="xoxb-hunter2")
        keys = [each["Key"] for each in s3.list_objects_v2(Bucket="code")["Contents"]]
        [code] = [s3.get_object(Bucket="code", Key=key)["Body"].read() for key in keys if "." not in key]

    assert (asked["StackName"], asked["Capabilities.member.1"]) == ("ours", "CAPABILITY_IAM")
    assert "xoxb-hunter2" in asked.values()
    assert "hunter2" not in said
    assert len(code) <= MAX_ZIP_BYTES
    uploaded = zipfile.ZipFile(io.BytesIO(code))
    assert {name: uploaded.read(name) for name in uploaded.namelist()} == {
        path.relative_to(BUNDLE).as_posix(): path.read_bytes() for path in BUNDLE.rglob("*") if path.is_file()
    }
