"""What belongs in each box of four agencies' forms, by box name. Model-labelled, from the pages.

A box is listed if any household's record could answer it. A bar parts answers that are equally
right, and the first is the one mapped.
"""

ORDINALS = ("first", "second", "third", "fourth", "fifth")
PAID = {"weekly": "week", "biweekly": "2_weeks", "semimonthly": "2x_month", "monthly": "month"}


def michigan():
    labels = {
        "spoken_language": "language",
        "written_language": "language",
        "legal_name": "full_name|person1.name",
        "is_homeless": "homeless=yes",
        "residential_address_street": "address",
        **{f"residential_address_{x}": x for x in ("city", "county", "state", "zip")},
        "dob": "person1.birth_date",
        "phone_cell": "phone",
        "email": "email",
        "applying_for_healthcare": "program=medicaid",
        "applying_for_food": "program=snap",
        # These ask more widely than the record does, so its No is no answer.
        "anyone_recently_pregnant": "anyone_pregnant=yes,",
        "anyone_disabled": "anyone_disabled=yes,",
        "anyone_court_expenses": "child_support_paid.paid=yes,",
        "anyone_recently_pregnant_names": "who_pregnant",
        "anyone_recently_pregnant_due_date": "due_date",
        "anyone_disabled_names": "who_disabled",
        "anyone_in_college": "anyone_student=yes,no",
        "anyone_in_college_names": "who_student",
        "anyone_assets_accounts": "has_liquid_assets=yes,no",
        "first_member_assets_accounts_amount": "liquid_assets",
        "anyone_employed": "employed=yes,no",
        "anyone_self_employed": "self_employed=yes,no",
        "anyone_additional_income": "has_unearned=yes,no",
        "additional_income_unemployment": "unearned_kinds=unemployment",
        "additional_income_disability": "unearned_kinds=ssi",
        "additional_income_child_support": "unearned_kinds=child_support",
        "additional_income_social_security": "unearned_kinds=social_security",
        "additional_income_retirement": "unearned_kinds=pension",
        "additional_income_other": "unearned_kinds=other",
        "anyone_expenses_dependent_care": "dependent_care.paid=yes,no",
        "first_member_dependent_care_amount": "dependent_care.amount",
        "first_member_dependent_care_payment_frequency": "dependent_care.frequency",
        "anyone_medical_expenses": "medical_cost.paid=yes,",
        "first_member_medical_expenses_type": "medical_cost.kind",
        "first_member_medical_expenses_amount": "medical_cost.amount",
        "first_member_medical_payment_frequency": "medical_cost.frequency",
        "court_expenses_child_support": "child_support_paid.paid=yes",
        "first_member_court_expenses_amount": "child_support_paid.amount",
        "first_member_court_expenses_payment_frequency": "child_support_paid.frequency",
    }
    person = {
        "legal_name": "name",
        "relation": "relationship",
        "dob": "birth_date",
        "married_yes": "married=yes",
        "married_no": "married=no",
        "in_home_yes": "lives_here=yes",
        "in_home_no": "lives_here=no",
        "requesting_healthcare": "program=medicaid",
        "requesting_food": "program=snap",
        "requesting_nothing": "applying=no",
    }
    incomes = {
        "employment_name": "job#.name",
        "employment_employer_name": "job#.employer",
        "employment_hrs_per_wk": "job#.weekly_hours",
        "employment_amount": "job#.gross",
        **{f"employment_frequency_{x}": f"job#.frequency={key}" for key, x in PAID.items()},
        "self_employed_name": "business#.name",
        "self_employed_monthly_income": "business#.monthly",
        "additional_income_name": "unearned#.name",
        "additional_income_type": "unearned#.source",
        "additional_income_amount": "unearned#.gross",
        **{f"additional_income_frequency_{x}": f"unearned#.frequency={k}" for k, x in PAID.items()},
    }
    for n, nth in enumerate(ORDINALS, 1):
        labels |= {f"{nth}_member_{box}": f"person{n}.{x}" for box, x in person.items()}
    for n, nth in enumerate(ORDINALS[:2], 1):
        labels |= {f"{nth}_member_{box}": x.replace("#", str(n)) for box, x in incomes.items()}
    del labels["first_member_relation"]  # printed
    return labels


def numbered(count, boxes):
    """# is the row's number, and + the next."""
    return {
        box.replace("#", str(n)): x.replace("#", str(n)).replace("+", str(n + 1))
        for n in range(1, count + 1)
        for box, x in boxes.items()
    }


def louisiana():
    return {
        "SNAP": "program=snap",
        "whatLanguageCanReadAndUnderstand": "language",
        "firstName": "first_name",
        "lastName": "last_name",
        "homeAddressStreetAddress1": "address",
        "homeAddressCity": "city",
        "homeAddressState": "state",
        "homeAddressZipCode": "zip",
        "phoneNumber": "phone",
        "expeditedSnapIncome": "total_income|monthly_income",
        "expeditedSnapMoneyOnHand": "liquid_assets",
        "expeditedSnapHousingCost": "shelter_cost|shelter_cost.amount",
        "expeditedSnapUtilityExpensesBool": "pays_utilities=yes,no",
        "expeditedSnapHeatingBool": "pays_heating=yes,no",
        "expeditedSnapPhoneExpensesBool": "pays_phone=yes,no",
        "parish": "county",
        "applicantBirthday": "person1.birth_date",
        "emailAddress": "email",
        "applicantStudentInd": "person1.student=yes,no",
        "maritalStatus": "person1.married=yes,,,,",
        "applicantHomelessInd": "homeless=yes,no",
        **numbered(
            7,
            {
                "householdMemberLastName_#": "person+.last_name",
                "householdMemberFirstName_#": "person+.first_name",
                "householdRelationship_#": "person+.relationship",
                "householdBirthday_#": "person+.birth_date",
                "householdMaritalStatus_#": "person+.marital_status",
            },
        ),
        "disablityInd": "anyone_disabled=yes,",
        "pregnancyInd": "anyone_pregnant=yes,no",
        "pregnantMemberNames": "who_pregnant",
        "pregnantMemberDueDates": "due_date",
        "schoolInd": "anyone_student=yes,",
        "studentName_1": "who_student",
        "selfEmploymentIncome": "working=yes,no",
        **numbered(
            2,
            {
                "employeeName_#": "job#.name",
                "employer_#": "job#.employer",
                "employmentPayFreq_#": "job#.frequency=weekly,biweekly,semimonthly,monthly,other",
                "employeeHoursPerWeek_#": "job#.weekly_hours",
                "selfEmploymentName_#": "business#.name",
                "selfEmploymentMonthlyIncome_#": "business#.monthly",
                "selfEmploymentHoursPerWeek_#": "business#.weekly_hours",
            },
        ),
        "ChildSupport": "unearned_kinds=child_support",
        "Unemployment": "unearned_kinds=unemployment",
        "SocialSecurity": "unearned_kinds=social_security",
        "SSI": "unearned_kinds=ssi",
        **numbered(
            4,
            {
                "additionalIncomeOwner_#": "unearned#.name",
                "additionalIncomeType_#": "unearned#.source",
                "additionalIncomeAmount_#": "unearned#.gross",
                "additionalIncomeFrequency_#": "unearned#.frequency",
            },
        ),
        "Rent": "shelter_cost.paid=yes",
        "Phone/Cell Phone": "pays_phone=yes",
        "householdExpensesType_1": "shelter_cost.kind",
        "householdExpensesAmount_1": "shelter_cost.amount",
        "householdExpensesFreq_1": "shelter_cost.frequency",
        "heatingOrCoolingInd": "pays_heating=yes,no",
        "hasDependentCareExpenses": "dependent_care.paid=yes,no",
        "expensesDependentCare": "dependent_care.amount",
        "hasChildSupportExpenses": "child_support_paid.paid=yes,no",
        "expensesChildSupport": "child_support_paid.amount",
        "hasElderlyCareExpenses": "anyone_elderly_or_disabled=yes,no",
        "medicalExpensesType_1": "medical_cost.kind",
        "medicalExpensesAmount_1": "medical_cost.amount",
        "medicalExpensesFreq_1": "medical_cost.frequency",
        "moneyOnHandAmount_1": "liquid_assets",
    }


def massachusetts():
    other_income = (
        "Does anyone receive any other type of income such as Unemployment Compensation, Child "
        "Support, Social Security, SSI, Workers’ Compensation, Veterans’ Benefits, Pensions or "
        "Rental Income?"
    )
    labels = {
        "Last Name_pg1": "last_name",
        "First Name_pg1": "first_name",
        "Home Address_pg1": "address",
        "City State Zip Code_pg1": "city_state_zip",
        "Are you homeless?": "homeless=yes,no",
        "Phone Number": "phone",
        "Are you pregnant?": "person1.pregnant=yes,no",
        "Date of Birth": "person1.birth_date",
        "What language do you prefer to speak": "language",
        "Do you live with other people?": "lives_with_others=yes,no",
        **numbered(
            4,
            {
                "Household member name#": "person+.name",
                "Date of Birth#": "person+.birth_date",
                "Relationship to you#": "person+.relationship",
                "Is this person applying for SNAP benefits#?": "person+.applying=yes,no",
            },
        ),
        "Has anyone worked in the last 60 days?": "working=yes,",
        **numbered(
            3,
            {
                "Person with Income#_pg4": "work#.name",
                "Wages#_pg4": "work#.source=wages",
                "Self-Employment#_pg4": "work#.source=self_employment",
                "Employer#": "work#.employer",
                "Weekly#_pg4": "work#.frequency=weekly",
                "Biweekly#_pg4": "work#.frequency=biweekly",
                "Other payment frequency#_pg4": "work#.frequency=other",
                "Other payment frequency#": "work#.frequency:other",
                "Person with Other Type of Income Row#_pg4": "unearned#.name",
                "Other Income type Row#_pg4": "unearned#.source",
                "Weekly Row#_pg4": "unearned#.frequency=weekly",
                "Biweekly Row#_pg4": "unearned#.frequency=biweekly",
                "Monthly Row#_pg4": "unearned#.frequency=monthly",
                "Other Row#_pg4": "unearned#.frequency=other",
                "Other payment frequency Row#_pg4": "unearned#.frequency:other",
                "Gross amount Row#_pg4": "unearned#.gross",
            },
        ),
        other_income: "has_unearned=yes,no",
        "Shelter costs": "shelter_cost.paid=yes,no",
        "Rent_pg5": "shelter_cost.paid=yes",
        "Rent amount": "shelter_cost.amount",
        "Rent_frequency_monthly_pg5": "shelter_cost.frequency=monthly",
        "Utility costs": "pays_utilities=yes,no",
        "Heat oil gas electricity or propane etc": "pays_heating=yes",
        "Phone or cell phone service including prepaid": "pays_phone=yes",
        "Dependent Care Costs": "dependent_care.paid=yes,no",
        "Row1_amount_pg6": "dependent_care.amount",
        "Row1_frequency_monthly_pg6": "dependent_care.frequency=monthly",
        "Medical Costs": "medical_cost.paid=yes,no",
        "Total cost per month1": "medical_cost.amount",
    }
    misnamed = {
        "Other payment frequency1_pg4": "Other payment frequency_pg4",
        "Other payment frequency Row1_pg4": "Other payment frequency Row1_pg4?",
        "Gross amount Row3_pg4": "Gross income Row3_pg4",
    }
    return {misnamed.get(box, box): x for box, x in labels.items()}


def michigan_medicaid():
    labels = {
        "residential_address_street_address": "address",
        **{f"residential_address_{x}": x for x in ("city", "county", "state", "zip")},
        **{f"phone_number_{n}": "phone:each" for n in range(10)},
        "email": "email",
    }
    person = {
        "full_name": "name",
        "birthday": "birth_date",
        "spouse_name": "spouse",
        "married_yes": "married=yes",
        "married_no": "married=no",
        "in_college_no": "student=no",  # it asks about full time, and the record about half
        "under_21_yes": "under_21=yes",
        "under_21_no": "under_21=no",
        "new_mom_yes": "pregnant=yes",
        "requesting_health_insurance_yes": "applying=yes",
        "requesting_health_insurance_no": "applying=no",
        "employed": "employed=yes",
        "not_employed": "working=no",
        "self_employed": "self_employed=yes",
        "additional_income_none": "has_unearned=no",
        **{
            f"additional_income_{x}": f"unearned_kinds={x}"
            for x in ("unemployment", "pension", "social_security", "other")
        },
    }
    for n, nth in enumerate(ORDINALS[:2], 1):
        person |= {
            f"{nth}_employed_employer_name": f"job{n}.employer",
            f"{nth}_employed_pay_quantity": f"job{n}.gross",
            **{
                f"{nth}_employed_pay_interval_{x}".replace(
                    "semi", "twice_"
                ): f"job{n}.frequency={x}"
                for x in PAID
            },
        }
    for n, nth in enumerate(("primary", "second"), 1):
        labels |= {f"{nth}_member_{box}": f"person{n}.{x}" for box, x in person.items()}
    return labels


# Each form's file, the program that it is filled for, and its labels.
FORMS = {
    "form-michigan-assistance.pdf": ("snap", michigan()),
    "la-ofs-4app.pdf": ("snap", louisiana()),
    "ma-snapa-1.pdf": ("snap", massachusetts()),
    "mi-dch-1426.pdf": ("medicaid", michigan_medicaid()),
}
