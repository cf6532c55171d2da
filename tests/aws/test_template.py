"""What template.yaml promises. moto cannot build the stack, so these read it."""

import re
from fnmatch import fnmatchcase

import pytest

from blightkeeper.api import page
from blightkeeper.api.app import create_app
from blightkeeper.chat.discord.web import INTERACTIONS
from blightkeeper.chat.slack import web
from blightkeeper.lambdas.runtime import SECRET_VARIABLES
from blightkeeper.service.campaigns import CampaignService
from blightkeeper.service.live.messages import SOCKET_PATH
from blightkeeper.service.rulebook import make_rulebook
from infra import deploy
from tests.support.template import (
    FUNCTIONS,
    POST_TO_SOCKETS,
    SOCKETS_HOST,
    all_of,
    function,
    grants,
    properties,
    template,
    text,
)

CLOUDFRONT = properties("Distribution")["DistributionConfig"]
CACHING_DISABLED = "4135ea2d-6df8-44a3-9df3-4b5a84be39ad"
ALL_VIEWER_EXCEPT_HOST = "b689b0a8-53d0-40ab-baf2-68738e2966ac"


def function_reached(method, path):
    """Follow a request through CloudFront and the gateway."""
    behavior = next(each for each in CLOUDFRONT["CacheBehaviors"] if fnmatchcase(path, each["PathPattern"]))
    assert method in behavior["AllowedMethods"]
    assert behavior["CachePolicyId"] == CACHING_DISABLED
    assert behavior["OriginRequestPolicyId"] == ALL_VIEWER_EXCEPT_HOST
    [origin] = [each for each in CLOUDFRONT["Origins"] if each["Id"] == behavior["TargetOriginId"]]
    assert text(origin["DomainName"]).startswith("${Gateway}.execute-api.")
    assert properties("Stage")["StageName"] == "$default"
    [route] = [
        each
        for each in all_of("AWS::ApiGatewayV2::Route")
        if fnmatchcase(f"{method} {path}", each["RouteKey"].replace("ANY", "*").replace("{proxy+}", "?*"))
    ]
    integration = properties(re.fullmatch(r"integrations/\$\{(\w+)\}", text(route["Target"]))[1])
    name = integration["IntegrationUri"]["GetAtt"].removesuffix(".Arn")
    assert {"Ref": name} in [each["FunctionName"] for each in all_of("AWS::Lambda::Permission")]
    return properties(name)["Handler"]


def test_every_route_of_the_api_reaches_the_api_function(sqlite_store):
    rules = create_app(CampaignService(sqlite_store, make_rulebook())).url_map.iter_rules()
    reached = {function_reached(method, rule.rule) for rule in rules for method in rule.methods}
    assert reached == {"blightkeeper.lambdas.api.handler"}


@pytest.mark.parametrize("path", [web.COMMANDS, web.INTERACTIONS])
def test_slacks_endpoints_reach_the_slack_function(path):
    assert function_reached("POST", path) == "blightkeeper.lambdas.slack.handler"


def test_the_pages_socket_reaches_the_live_function_and_hears_its_answer():
    behavior = next(
        each for each in CLOUDFRONT["CacheBehaviors"] if fnmatchcase(SOCKET_PATH, each["PathPattern"])
    )
    assert behavior["CachePolicyId"] == CACHING_DISABLED
    assert behavior["OriginRequestPolicyId"] == ALL_VIEWER_EXCEPT_HOST
    [origin] = [each for each in CLOUDFRONT["Origins"] if each["Id"] == behavior["TargetOriginId"]]
    assert text(origin["DomainName"]) == SOCKETS_HOST
    assert f"/{properties('SocketsStage')['StageName']}" == SOCKET_PATH
    [route] = [each for each in all_of("AWS::ApiGatewayV2::Route") if each["ApiId"] == {"Ref": "Sockets"}]
    assert route["RouteKey"] == "$default"
    assert properties(properties("LiveRouteResponse")["RouteId"]["Ref"]) == route
    integration = properties(re.fullmatch(r"integrations/\$\{(\w+)\}", text(route["Target"]))[1])
    assert text(integration["IntegrationUri"]).endswith("/functions/${LiveFunction.Arn}/invocations")
    assert text(properties("LivePermission")["SourceArn"]).endswith(":${Sockets}/*")


@pytest.mark.parametrize("name", sorted(set(FUNCTIONS) - {"Sweep", "Live"}))
def test_every_function_that_plays_can_tell_the_open_pages(name):
    assert text(function(name)["Environment"]["BLIGHT_SOCKETS_URL"]) == f"https://{SOCKETS_HOST}{SOCKET_PATH}"
    assert POST_TO_SOCKETS in grants(name)


def test_discords_endpoint_reaches_the_discord_function():
    assert function_reached("POST", INTERACTIONS) == "blightkeeper.lambdas.discord.handler"


def test_no_file_of_the_page_is_sent_to_the_gateway():
    paths = [f"/{path.relative_to(page.FOLDER).as_posix()}" for path in page.FOLDER.rglob("*")]
    patterns = [each["PathPattern"] for each in CLOUDFRONT["CacheBehaviors"]]
    assert paths
    assert not [path for path in paths for pattern in patterns if fnmatchcase(path, pattern)]


def test_cloudfront_sends_the_page_with_the_headers_that_serve_sends():
    policy = properties(CLOUDFRONT["DefaultCacheBehavior"]["ResponseHeadersPolicyId"]["Ref"])
    security = dict(policy["ResponseHeadersPolicyConfig"]["SecurityHeadersConfig"])
    sent = {
        "Content-Security-Policy": security.pop("ContentSecurityPolicy")["ContentSecurityPolicy"],
        "Referrer-Policy": security.pop("ReferrerPolicy")["ReferrerPolicy"],
        "X-Content-Type-Options": security.pop("ContentTypeOptions") and "nosniff",
    }
    assert (sent, security) == (page.HEADERS, {})


def test_cloudfront_leaves_the_apis_errors_alone():
    assert "CustomErrorResponses" not in CLOUDFRONT


def test_only_this_distribution_may_read_the_bucket():
    assert list(properties("PageBucket")["PublicAccessBlockConfiguration"].values()) == [True] * 4
    [statement] = properties("PageBucketPolicy")["PolicyDocument"]["Statement"]
    assert statement["Action"] == "s3:GetObject"
    assert text(statement["Condition"]["StringEquals"]["AWS:SourceArn"]).endswith("/${Distribution}")


def test_the_gateway_is_throttled_and_logs_expire():
    for stage in all_of("AWS::ApiGatewayV2::Stage"):
        assert stage["DefaultRouteSettings"].keys() == {"ThrottlingRateLimit", "ThrottlingBurstLimit"}
    for name in FUNCTIONS:
        assert "RetentionInDays" in properties(function(name)["LoggingConfig"]["LogGroup"]["Ref"])


@pytest.mark.parametrize("name", FUNCTIONS)
def test_no_right_is_a_wildcard_and_no_concurrency_is_reserved(name):
    assert not [grant for grant in grants(name) - {POST_TO_SOCKETS} if "*" in str(grant)]
    assert "ReservedConcurrentExecutions" not in function(name)


def test_a_secret_is_hidden_and_goes_only_where_it_is_used():
    holders = {}
    for name in FUNCTIONS:
        for variable, value in function(name)["Environment"].items():
            if SECRET_VARIABLES.search(variable):
                assert template()["Parameters"][value["Ref"]]["NoEcho"]
                holders.setdefault(variable, []).append(name)
    assert holders == {
        "BLIGHT_ADMIN_KEY": ["Api"],
        "SLACK_SIGNING_SECRET": ["Slack"],
        "SLACK_BOT_TOKEN": ["Api", "Slack", "Job"],
        "DISCORD_BOT_TOKEN": ["Api", "Discord", "Job"],
    }


def test_make_deploy_can_set_every_parameter():
    assert deploy.PARAMETERS.keys() | {"CloudFront"} == template()["Parameters"].keys()


def test_without_cloudfront_nothing_of_it_is_made_or_named():
    resources = template()["Resources"]
    waiting = {name for name, each in resources.items() if each.get("Condition") == "HasPage"}
    assert waiting >= {name for name, each in resources.items() if "CloudFront" in each["Type"]}
    rest = str([each for name, each in resources.items() if name not in waiting])
    assert not [name for name in waiting if name in rest]
    assert function("Slack")["Environment"]["BLIGHT_PUBLIC_URL"]["If"][::2] == ["HasPage", ""]


def test_no_function_asks_for_more_than_512_mb_but_by_the_parameter():
    for each in (template()["Globals"]["Function"], *all_of("AWS::Serverless::Function")):
        assert each.get("MemorySize") == {"Ref": "MemoryMb"} or each.get("MemorySize", 0) <= 512


def test_the_table_outlives_the_stack_unless_its_first_deploy_failed():
    assert template()["Resources"]["Table"]["DeletionPolicy"] == "RetainExceptOnCreate"


def test_the_sweep_runs_each_minute_and_ends_before_the_next():
    schedule = function("Sweep")["Events"]["EveryMinute"]["Properties"]
    assert schedule == {"ScheduleExpression": "rate(1 minute)", "OmitName": True}
    assert function("Sweep")["Timeout"] < 60


def test_a_failed_job_comes_again_alone_and_then_raises_the_alarm():
    source = function("Job")["Events"]["Due"]["Properties"]
    assert source["FunctionResponseTypes"] == ["ReportBatchItemFailures"]
    assert properties("Queue")["VisibilityTimeout"] >= 6 * function("Job")["Timeout"]
    assert text(properties("Queue")["RedrivePolicy"]["deadLetterTargetArn"]) == "${DeadLetters.Arn}"
    alarm = properties("DeadLettersAlarm")
    assert text(alarm["Dimensions"][0]["Value"]) == "${DeadLetters.QueueName}"
    assert alarm["AlarmActions"] == [properties("AlarmsByEmail")["TopicArn"]]


def test_the_sweep_may_clear_away_a_restore_that_was_given_up():
    rights = [str(grant) for grant in grants("Sweep") if "index" not in str(grant)]
    for action in ("BatchGetItem", "BatchWriteItem", "Query"):
        assert any(f"dynamodb:{action}" in right and "Table" in right for right in rights)
