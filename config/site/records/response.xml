<!-- One picked choice, one rating or one comment. -->
<record>
  <field name="respondent_id" references="respondent" required="true" on-delete="cascade"/>
  <field name="element_id" references="element" required="true" on-delete="cascade"/>
  <field name="choice_id" references="choice" on-delete="cascade"/>
  <field name="rating" type="integer"/>
  <field name="comment" type="text" length="5000"/>
  <index fields="element_id rating"/>
</record>
