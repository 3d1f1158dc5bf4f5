<!-- The wizard's draft from which an assessment was saved. Saving that draft again replaces the assessment. -->
<record>
  <field name="assessment_id" references="assessment" required="true" on-delete="cascade"/>
  <field name="draft_key" length="32" required="true" unique="true"/>
  <field name="revision" type="integer" required="true" default="0"/>
</record>
