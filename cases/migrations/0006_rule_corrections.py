import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cases", "0005_search_and_unread_texts"),
    ]

    operations = [
        migrations.CreateModel(
            name="RuleCorrection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("state", models.CharField(max_length=2)),
                ("rule", models.CharField(max_length=60)),
                ("value", models.JSONField()),
                ("applies_from", models.DateField()),
                ("applies_until", models.DateField(blank=True, null=True)),
                ("note", models.CharField(max_length=300)),
                ("pack_said", models.JSONField(default=list)),
                ("made_by", models.CharField(max_length=200)),
                ("made_at", models.DateTimeField()),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rule_corrections",
                        to="cases.site",
                    ),
                ),
            ],
            options={
                "ordering": ["applies_from"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("site", "state", "rule", "applies_from"),
                        name="one_correction_a_day",
                    )
                ],
            },
        ),
    ]
