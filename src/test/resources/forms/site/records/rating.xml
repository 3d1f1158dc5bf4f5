<record>
  <field name="invitation_id" references="invitation" required="true"/>
  <field name="stage_id" references="stage" required="true"/>
  <field name="stars" type="integer"/>
  <field name="reason"/>
</record>
