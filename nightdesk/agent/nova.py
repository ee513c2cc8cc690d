"""Amazon Nova on Bedrock, called as its guide's "Troubleshooting tool calls" asks."""

from typing import Any

from strands.models import BedrockModel


class NovaModel(BedrockModel):
    def __init__(self, **options: Any) -> None:
        greedy = {"inferenceConfig": {"topK": 1}}
        super().__init__(temperature=0, additional_request_fields=greedy, **options)
